// Dragging, clicking and the keyboard on a chart. Each becomes an event in data coordinates.
import { isBusy } from "./connection.js";
import { add, newGesture } from "./dom.js";
import { keepInside } from "./labels.js";

const DRAG_PIXELS = 4;
const MOST_IN_A_STROKE = 1000;

export class Gestures {
  drag = null;
  stroke = null;

  constructor(chart, send) {
    Object.assign(this, { chart, send });
    const handlers = {
      pointerdown: this.press,
      pointermove: this.move,
      lostpointercapture: this.release,
      click: this.click,
      keydown: this.key,
    };
    for (const [name, handler] of Object.entries(handlers)) {
      chart.layer.addEventListener(name, (event) => this.options && handler.call(this, event));
    }
  }

  get options() {
    return this.chart.panel?.gestures;
  }

  // The pointer is ahead of Python, so an answer must not pull the mark back.
  holds(element) {
    return element === this.drag?.element || (element === this.moved && this.chart.isAhead);
  }

  snap(x) {
    const { step, lowest = -Infinity, highest = Infinity } = this.options;
    return Number(Math.min(Math.max(Math.round(x / step) * step, lowest), highest).toPrecision(10));
  }

  press(event) {
    this.wasDragged = false;
    if (event.button !== 0) return;
    if (!event.target.matches("button.mark")) return this.options.brush && this.beginStroke(event);
    event.target.setPointerCapture(event.pointerId);
    this.drag = { element: event.target, from: event, gesture: newGesture() };
  }

  beginStroke(event) {
    this.chart.layer.setPointerCapture(event.pointerId);
    this.chart.holdHeight(true);
    const { x, y } = this.chart.fromPointer(event);
    this.stroke = { type: "stroke", path: [[x, y]], gesture: newGesture() };
    this.send({ ...this.stroke, live: true });
  }

  // Evenly spaced, however fast the pointer moves. Each event has the whole path, since a later one may replace it.
  extendStroke(event) {
    const { x, y } = this.chart.fromPointer(event);
    const path = [...this.stroke.path];
    const [lastX, lastY] = path.at(-1);
    const strides = Math.hypot(x - lastX, y - lastY) / this.options.spacing;
    for (let n = 1; n <= strides && path.length < MOST_IN_A_STROKE; n++) {
      path.push([lastX + ((x - lastX) * n) / strides, lastY + ((y - lastY) * n) / strides]);
    }
    if (path.length > this.stroke.path.length) this.send({ ...Object.assign(this.stroke, { path }), live: true });
  }

  move(event) {
    if (this.stroke) return this.extendStroke(event);
    if (!this.drag) return;
    const { element, from, last, gesture } = this.drag;
    if (!last && Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) < DRAG_PIXELS) return;
    if (!last) this.chart.holdHeight(true);
    this.closeMenu();
    const pointer = this.chart.fromPointer(event);
    const now = { type: "move", id: element.mark.id, x: this.snap(pointer.x), y: pointer.y, gesture };
    this.chart.place(element, now.x, element.matches(".point, .free") ? now.y : element.mark.y);
    [this.moved, this.wasDragged, this.drag.last] = [element, true, now];
    this.send({ ...now, live: true });
  }

  release() {
    if (this.drag?.last) this.send(this.drag.last);
    if (this.stroke) this.send(this.stroke);
    this.drag = this.stroke = null;
    this.chart.holdHeight(false);
  }

  click(event) {
    const { wasDragged, menu } = this;
    this.wasDragged = false;
    if (wasDragged || event.detail > 1) return; // a double click is one action
    this.closeMenu();
    if (isPoint(event.target)) return this.openMenu(event.target);
    if (menu || this.options.brush || event.target.matches("button")) return;
    const { x, y } = this.chart.fromPointer(event);
    this.send({ type: "add", x: this.snap(x), y });
  }

  key(event) {
    if (event.key === "Escape") return this.closeMenu();
    const { mark } = event.target;
    if (!mark) return;
    const stride = this.options.step * (event.shiftKey ? 10 : 1);
    const changes = {
      ArrowLeft: { x: this.snap(mark.x - stride) },
      ArrowRight: { x: this.snap(mark.x + stride) },
      ...(event.target.matches(".free") && {
        ArrowUp: { y: mark.y + this.options.rise },
        ArrowDown: { y: mark.y - this.options.rise },
      }),
      ...(isPoint(event.target) && {
        ArrowUp: { y: 1 },
        ArrowDown: { y: 0 },
      }),
      ...(event.target.matches(".point, .dot") && { Delete: { type: "remove" }, Backspace: { type: "remove" } }),
    }[event.key];
    if (!changes) return;
    event.preventDefault();
    if (changes.type && isBusy()) return; // a removal renumbers the points
    this.moved = event.target;
    this.moved.ranges = null; // so that the answer places it
    const { id, x, y } = (this.moved.mark = { ...mark, ...changes }); // a quick second press builds on this one
    this.send({ type: changes.type ?? "move", id, x, y });
  }

  openMenu({ mark }) {
    this.menu = add(this.chart.layer, "div", mark.y > 0.5 ? "menu under" : "menu");
    this.chart.place(this.menu, mark.x, mark.y);
    for (const [type, textContent] of Object.entries(this.options.menu)) {
      const onclick = (event) => event.detail > 1 || this.send({ type, id: mark.id });
      add(this.menu, "button", "", { textContent, onclick });
    }
    keepInside(this.menu, this.chart.root.getBoundingClientRect());
    this.menu.firstChild.focus({ preventScroll: true });
  }

  closeMenu() {
    const { menu } = this;
    this.menu = null;
    menu?.remove();
  }
}

const isPoint = (element) => element.matches("button.point");
