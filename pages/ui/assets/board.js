// Some HTML, any number of charts, more HTML.
import { Chart } from "./chart.js";
import { hasUnheard } from "./connection.js";
import { add, assign, setHtml } from "./dom.js";
import { Player } from "./player.js";

export class Board {
  charts = [];

  constructor(parent, send) {
    this.send = send;
    this.root = add(parent, "div");
    this.above = add(this.root, "div", "above");
    this.panels = add(this.root, "div", "panels");
    this.below = add(this.root, "div", "below");
    const pick = (event) => {
      const target = event.target.closest("[data-pick]");
      const isSecondTap = event.detail > 1 && target?.matches("[data-once]");
      if (target && !isSecondTap) send({ type: "pick", value: target.dataset.pick });
    };
    this.root.addEventListener("click", pick);
    this.root.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target.tagName !== "BUTTON") pick(event);
    });
  }

  update(data) {
    const { name, above, below, panels, player } = data;
    const isEmpty = !above && !below && !panels.length && !player;
    assign(this.root, { className: `board board-${name}${isEmpty ? " empty" : ""}` });
    setHtml(this.above, above);
    setHtml(this.below, below);
    this.charts.splice(panels.length).forEach((chart) => chart.remove());
    panels.forEach((panel, index) => (this.charts[index] ??= new Chart(this.panels, this.send)).update(panel, hasUnheard(data)));
    if (player) (this.player ??= new Player(this.root, this.below, this.charts, this.send)).update(player);
  }

  remove() {
    this.player?.pause();
    this.charts.splice(0).forEach((chart) => chart.remove());
  }
}
