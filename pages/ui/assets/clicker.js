// Back, Next, and the keys that a presenter's clicker sends. Python knows the order of the slides.
import { send } from "./connection.js";
import { add, setHtml } from "./dom.js";

const PAGE_KEYS = { PageDown: "next", PageUp: "previous" };
const ARROWS = { ArrowRight: "next", ArrowDown: "next", ArrowLeft: "previous", ArrowUp: "previous" };
const USES_ARROWS = "input:not([type=checkbox]), textarea, .mark, .menu, .scroll:focus, [role=radio], [role=dialog]";
const USES_PAGE_KEYS = "[role=listbox], [role=combobox][aria-expanded=true]";

let hasKeys = false; // outlives the buttons, so that no press is lost while the page turns

export class Clicker {
  constructor(parent) {
    this.row = add(add(parent, "div", "board"), "nav", "row clicker");
    this.row.onclick = ({ target }) => target.dataset.turn && turn(target.dataset.turn);
  }

  update(data) {
    hasKeys = data.hasKeys;
    setHtml(this.row, data.html);
  }
}

const turn = (value) => send("clicker", { value });

// The page keys work even in a text box or on a slider: a lecturer leaves the focus there, and walks away.
function onKey(event) {
  if (!hasKeys || event.isComposing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const way = PAGE_KEYS[event.key] ?? (event.target.closest(USES_ARROWS) ? null : ARROWS[event.key]);
  if (!way || event.target.closest(USES_PAGE_KEYS)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) turn(way);
}

addEventListener("keydown", onKey, { capture: true });

// On a phone the pages are in a drawer, which Streamlit leaves open after a choice.
addEventListener("click", ({ target }) => {
  if (target.closest("[data-testid=stSidebarNavLink]")) document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
});
