// A Plotly figure with a layer of marks and lines on top. The axes are fixed, so that layer can be placed
// in percentages and moved without asking Plotly to draw again.
import { add, assign, setHtml } from "./dom.js";
import { Gestures } from "./gestures.js";
import { keyOf, tidyLabels } from "./labels.js";

let plotly;
function loadPlotly() {
  return (plotly ??= new Promise((onload) => {
    const src = new URL("plotly.min.js", import.meta.url);
    const fetchIt = () => add(document.head, "script", "", { src, onload, onerror: () => setTimeout(fetchIt, 2000) });
    fetchIt();
  }));
}

export class Chart {
  marks = new Map();

  constructor(parent, send) {
    this.panels = parent;
    this.root = add(parent, "div", "chart fills", { role: "group" });
    this.plot = add(this.root, "div", "plot");
    this.layer = add(this.root, "div", "layer");
    this.lines = add(this.layer, "div", "lines");
    this.gestures = new Gestures(this, send);
    this.resizing = new ResizeObserver(() => this.drawFigure());
    this.resizing.observe(this.root);
  }

  // `isAhead` says that the pointer has done more than this panel knows of.
  update(panel, isAhead) {
    // A menu belongs to a point's number, which an edit elsewhere can give to another point.
    if (this.gestures.menu && JSON.stringify(panel.marks) !== JSON.stringify(this.panel.marks)) this.gestures.closeMenu();
    Object.assign(this, { panel, isAhead });
    this.root.ariaLabel = panel.label;
    this.layer.classList.toggle("editable", Boolean(panel.gestures));
    assign(this.layer.dataset, { brush: panel.gestures?.brush ?? "" });
    this.drawLayer(panel.marks, panel.lines);
    // New axes must come with the marks. A new theme can wait for the frame, which spares a layout.
    cancelAnimationFrame(this.frame);
    if (JSON.stringify(panel.figure) !== this.json) this.drawFigure();
    else this.frame = requestAnimationFrame(() => this.drawFigure());
  }

  async drawFigure() {
    if (!window.Plotly) await loadPlotly();
    const { clientWidth: width, clientHeight: height } = this.root;
    if (!width || !height) return;
    const style = getComputedStyle(this.root);
    const zoom = parseFloat(style.fontSize) / 16;
    const json = (this.json = JSON.stringify(this.panel.figure));
    const wanted = [json, width, height, zoom, style.color, style.getPropertyValue("--one")].join();
    if (wanted === this.drawn) return;
    this.drawn = wanted;

    const { data, layout } = JSON.parse(json, (key, value) => {
      if (value?.theme) return themeColour(style, value);
      return typeof value === "number" && /^(size|width|standoff|[lrtb])$/.test(key) ? value * zoom : value;
    });
    const { t, r, b, l } = layout.margin;
    this.layer.style.inset = [t, r, b, l].map((side) => `${side}px`).join(" ");
    layout.font.family = style.fontFamily;
    await window.Plotly.react(this.plot, data, { ...layout, width, height }, { staticPlot: true });
    tidyLabels(this);
    this.root.classList.add("drawn");
  }

  drawLayer(marks, lines) {
    const polylines = lines.map(({ x, y, style }) => {
      const points = x.map((_, index) => this.toPercent(x[index], y[index]).map(withinReach));
      return `<polyline class="${style}" points="${points.join(" ")}"/>`;
    });
    setHtml(this.lines, `<svg viewBox="0 0 100 100" preserveAspectRatio="none">${polylines.join("")}</svg>`);

    const ranges = this.ranges.join();
    const stale = new Map(this.marks);
    marks.forEach((mark, index) => {
      const key = keyOf(mark, index);
      stale.delete(key);
      if (!this.marks.has(key)) this.marks.set(key, add(this.layer, (mark.id ?? mark.pick) === undefined ? "div" : "button"));
      const element = this.marks.get(key);
      if (isSame(element.mark, mark) && element.ranges === ranges) return; // most of a hundred points stand still
      assign(element, { className: `mark ${mark.style}`, title: mark.title ?? "", ariaLabel: mark.title ?? null });
      if (mark.pick) assign(element.dataset, { pick: mark.pick });
      assign(element.firstChild ?? add(element, "span"), { textContent: mark.text ?? "" });
      if (this.gestures.holds(element)) return;
      this.place(element, mark.x, mark.y);
      Object.assign(element, { mark, ranges });
    });
    stale.forEach((element, key) => this.marks.delete(key) && element.remove());
    cancelAnimationFrame(this.tidying);
    this.tidying = requestAnimationFrame(() => tidyLabels(this));
  }

  // So that a note which appears during a drag does not move the chart under the pointer.
  holdHeight(isHeld) {
    this.panels.style.flex = isHeld ? `0 0 ${this.panels.getBoundingClientRect().height}px` : "";
  }

  place(element, x, y) {
    const [left, top] = this.toPercent(x, y);
    element.ranges = null; // it no longer stands where its mark says
    assign(element, { hidden: Math.max(Math.abs(left - 50), Math.abs(top - 50)) > 50.5 });
    element.classList.toggle("rightmost", left > 70);
    Object.assign(element.style, { left: `${left}%`, top: `${top}%` });
  }

  get ranges() {
    const { xaxis, yaxis } = this.panel.figure.layout;
    return [xaxis.range, yaxis.range];
  }

  toPercent(x, y) {
    const [[left, right], [bottom, top]] = this.ranges;
    return [(100 * (x - left)) / (right - left), (100 * (top - y)) / (top - bottom)];
  }

  fromPointer({ clientX, clientY }) {
    const [[left, right], [bottom, top]] = this.ranges;
    const box = this.layer.getBoundingClientRect();
    const share = (offset, length) => Math.min(Math.max(offset / length, 0), 1);
    return {
      x: left + share(clientX - box.left, box.width) * (right - left),
      y: top - share(clientY - box.top, box.height) * (top - bottom),
    };
  }

  remove() {
    this.gestures.release();
    this.resizing.disconnect();
    window.Plotly?.purge(this.plot);
    this.root.remove();
  }
}

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const withinReach = (percent) => Math.min(Math.max(percent, -1e5), 1e5).toFixed(2);

function themeColour(style, { theme, alpha = 1 }) {
  const hex = style.getPropertyValue(`--${theme}`).trim();
  const [red, green, blue] = [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16));
  return `rgba(${red},${green},${blue},${alpha})`;
}
