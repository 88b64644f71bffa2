// Plays a history that Python computed once: no frame needs the server.
import { add, setHtml } from "./dom.js";

const REPORT_MS = 400;

export class Player {
  frame = 0;

  constructor(root, before, charts, send) {
    Object.assign(this, { charts, send });
    const box = root.insertBefore(add(root, "div", "player"), before);
    const row = add(box, "div", "row");
    const jump = (frame) => {
      this.pause();
      this.show(frame);
    };
    this.buttons = {
      play: add(row, "button", "primary", { onclick: () => (this.timer ? this.pause() : this.play()) }),
      back: add(row, "button", "", { onclick: () => jump(this.frame - 1) }),
      step: add(row, "button", "", { onclick: () => jump(this.frame + 1) }),
    };
    this.scrubber = add(row, "input", "", { type: "range", oninput: () => jump(this.scrubber.valueAsNumber) });
    this.caption = add(box, "div", "caption");
  }

  update(data) {
    if (data.run !== this.data?.run) [this.frame, this.timer] = [0, clearInterval(this.timer)];
    this.data = data;
    this.last = data.captions.length - 1;
    Object.assign(this.scrubber, { max: this.last, ariaLabel: data.words.scrub });
    this.show(data.follows ?? this.frame);
  }

  // So that the room's phones show the same frame.
  report() {
    this.reporting = null;
    const { leads, run } = this.data;
    if (this.caption.isConnected && leads !== this.frame) this.send({ type: "frame", run, frame: this.frame, live: true });
  }

  play() {
    this.timer = setInterval(() => {
      this.show(this.frame + 1);
      if (this.frame === this.last) this.pause();
    }, this.data.frameMs);
    this.show(this.frame === this.last ? 0 : this.frame);
  }

  pause() {
    this.timer = clearInterval(this.timer);
    this.show(this.frame);
  }

  show(wanted) {
    const frame = (this.scrubber.value = this.frame = Math.min(Math.max(wanted, 0), this.last));
    for (const [name, button] of Object.entries(this.buttons)) {
      button.textContent = this.data.words[name === "play" && this.timer ? "pause" : name];
    }
    if ("leads" in this.data) this.reporting ??= setTimeout(() => this.report(), REPORT_MS);
    setHtml(this.caption, this.data.captions[frame]);
    for (const chart of this.charts) {
      const { marks, lines, playback } = chart.panel;
      const { x, y, curves } = playback;
      const line = curves ? { x, y: curves[frame] } : { x: x.slice(0, frame + 1), y: y.slice(0, frame + 1) };
      const head = curves ? [] : [{ x: x[frame], y: y[frame], style: "probe" }];
      chart.drawLayer([...marks, ...head], [...lines, { ...line, style: curves ? "moving" : "moving trail" }]);
    }
  }
}
