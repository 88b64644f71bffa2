// The menu that saves whichever charts and tables are on the screen.
import { headers, urlOf } from "./connection.js";
import { add, assign, showBanner } from "./dom.js";
import { PNG_SCALE, saveAs } from "./files.js";
import { asPng, snapshot, unscrolled } from "./snapshot.js";

const PICTURES = ".chart, svg.cloud, svg.neuron, .bar, .interval, .measure, .confusion";

export class Saver {
  constructor(parent) {
    const root = add(parent, "div", "board saver");
    this.button = add(add(root, "div", "row"), "button", "", { textContent: "↓", onclick: () => this.toggle() });
    this.menu = add(root, "div", "choices", { hidden: true });
    this.close = (event) => (event.key === "Escape" || !root.contains(event.target)) && this.toggle(false);
    ["pointerdown", "keydown"].forEach((name) => addEventListener(name, this.close, { capture: true }));
  }

  update({ words }) {
    this.words = words;
    assign(this.button, { title: words.label, ariaLabel: words.label });
  }

  toggle(isOpen = this.menu.hidden) {
    assign(this.menu, { hidden: !isOpen });
    this.menu.replaceChildren();
    if (!isOpen) return;
    const found = offers();
    if (!found.length) add(this.menu, "p", "", { textContent: this.words.nothing });
    for (const [index, { kind, element, formats }] of found.entries()) {
      const alike = found.filter((other) => other.kind === kind);
      const name = this.words[kind] + (alike.length > 1 ? ` ${alike.indexOf(found[index]) + 1}` : "");
      const row = add(this.menu, "div", "row");
      add(row, "span", "", { textContent: name });
      for (const format of formats) {
        const onclick = () => save(element, format, name).catch(() => showBanner("file", this.words.failed, 8));
        add(row, "button", "", { textContent: format.toUpperCase(), ariaLabel: `${name}: ${format.toUpperCase()}`, onclick });
      }
      // An outline says which is meant.
      row.onpointerenter = () => element.animate({ outline: "3px solid var(--model)" }, { duration: 900, direction: "reverse" });
    }
  }

  remove() {
    ["pointerdown", "keydown"].forEach((name) => removeEventListener(name, this.close, { capture: true }));
  }
}

// A picture comes with its key and its numbers. Where it has several charts, each is also offered alone.
function offers() {
  const all = (selector) => [...document.querySelectorAll(`.stMain ${selector}`)].filter((it) => it.offsetWidth);
  const pictures = all(".board").filter((board) => board.querySelector(PICTURES));
  const charts = all(".chart:not(:only-child)");
  return [
    ...pictures.map((element) => ({ kind: "picture", element, formats: ["png", "svg"] })),
    ...charts.map((element) => ({ kind: "chart", element, formats: ["png", "svg"] })),
    ...all(".board table").map((element) => ({ kind: "table", element, formats: ["csv"] })),
  ];
}

async function save(element, format, name) {
  if (!element.isConnected) throw new Error("The page has moved on");
  const step = document.querySelector('[class*="st-key-page-"] [role=radio][aria-checked=true]')?.innerText;
  const file = `${[document.title.split(" · ")[0], step, name].filter(Boolean).join(" - ")}.${format}`;
  if (format === "csv") {
    const response = await fetch(urlOf("table.csv"), { method: "POST", headers: headers(), body: JSON.stringify(cellsOf(element)) });
    if (!response.ok) throw new Error(response.statusText);
    return saveAs(await response.blob(), file);
  }
  const source = unscrolled(element, () => snapshot(element));
  saveAs(format === "png" ? await asPng(source, PNG_SCALE) : new Blob([source], { type: "image/svg+xml" }), file);
}

// Without the rows and columns that hold only bars or buttons.
function cellsOf(table) {
  const spans = []; // by column: how many more rows a cell above still covers
  const rows = [...table.rows].filter((row) => !row.querySelector(".scale")).map((row) => {
    const pairs = [];
    for (const cell of row.cells) {
      while (spans[pairs.length]-- > 0) pairs.push(["", ""]);
      spans[pairs.length] = cell.rowSpan - 1;
      pairs.push(textsOf(cell));
    }
    return pairs.flat();
  });
  const isFilled = (column) => rows.some((row) => row[column]);
  return rows.filter((row) => row.some(Boolean)).map((row) => row.filter((_, column) => isFilled(column)));
}

// Small print, such as an interval, gets a column of its own.
function textsOf(cell) {
  if (cell.closest(".sheet tbody")) return [cell.querySelector("input")?.value ?? "", ""];
  if (cell.querySelector(".ticks")) return ["", ""];
  const [whole, small] = [cell, cell.querySelector("small")].map((it) => it?.innerText.replace(/\s+/g, " ").trim() ?? "");
  const main = whole.endsWith(small) ? whole.slice(0, whole.length - small.length).trim() : whole;
  if (cell.closest(".confusion")) return [(cell.closest(".many") && cell.title) || main, ""];
  return [cell.title || main, main === whole ? "" : small];
}
