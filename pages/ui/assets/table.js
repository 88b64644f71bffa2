// A two-column table of text boxes, with an empty row at its end. Python decides what an edit or a paste does.
import { hasUnheard } from "./connection.js";
import { add, assign, newGesture } from "./dom.js";

const LONGEST_PASTE = 100_000; // well past what a table holds, so Python still refuses a longer one

export class Table {
  rows = [];
  selection = null; // whole rows: from the anchor to the head, in either direction

  constructor(parent, send) {
    this.send = send;
    this.root = add(parent, "div", "board sheet");
    const tools = add(this.root, "div", "row");
    this.buttons = ["undo", "reset", "copy", "clear"].map((name) =>
      add(tools, "button", "", { name, onclick: () => this.press(name) }),
    );
    this.table = add(add(this.root, "div", "frame fills"), "table", "scroll");
    // In pixels: rows that are sized in percent would all be laid out again on each frame of a drag.
    const measure = () => this.table.style.setProperty("--room", `${this.table.clientHeight}px`);
    new ResizeObserver(measure).observe(this.table);
    const head = add(add(this.table, "thead"), "tr");
    this.titles = [0, 1, 2, 3].map(() => add(head, "th"));
    this.body = add(this.table, "tbody");
    for (const name of ["input", "keydown", "click", "focusin", "focusout", "copy", "cut", "paste"]) {
      this.table.addEventListener(name, (event) => this[name](event));
    }
    // A press on a row's number must not take the focus, or Shift could not extend the selection.
    this.body.addEventListener("mousedown", (event) => {
      if (event.target.matches("th")) event.preventDefault();
    });
  }

  update(data) {
    this.data = data;
    this.root.classList.toggle("with-text", data.hasText);
    data.titles.forEach((title, column) => assign(this.titles[column + 1], { textContent: title }));
    for (const button of this.buttons) {
      assign(button, { textContent: data.words[button.name], disabled: !data.usable[button.name] });
    }
    if (!hasUnheard(data)) this.show(data.rows, data.faults);
  }

  show(rows, faultyCells) {
    const { titles, words, hasText } = this.data;
    const focus = document.activeElement.table === this ? document.activeElement : null;
    const hasGrown = this.rows.length > 1 && rows.length >= this.rows.length;
    this.resize(rows.length + 1);
    const faults = new Set(faultyCells.map(String));
    this.rows.forEach(({ element, cells, remove }, row) => {
      assign(remove, { hidden: row === rows.length, ariaLabel: `${words.remove} ${row + 1}` });
      cells.forEach((cell, column) => {
        const value = rows[row]?.[column] ?? "";
        const isReplaced = cell === focus && cell.value !== value;
        assign(cell, {
          value,
          ariaLabel: `${titles[column]} ${row + 1}`,
          placeholder: remove.hidden ? words[`hint.${column}`] : "",
          inputMode: hasText ? "text" : "decimal",
        });
        if (isReplaced) this.focusin({ target: cell });
        element.cells[column + 1].classList.toggle("faulty", faults.has(`${row},${column}`));
      });
    });
    if (focus && !focus.isConnected) this.go(focus.row, focus.column);
    if (hasGrown && !focus) this.table.scrollTop = this.table.scrollHeight;
  }

  resize(count) {
    this.table.style.setProperty("--rows", count + 1); // with the titles
    this.rows.splice(count).forEach(({ element }) => element.remove());
    for (let row = this.rows.length; row < count; row++) {
      const element = add(this.body, "tr");
      add(element, "th", "", { textContent: row + 1, row });
      const cell = (column) =>
        add(add(element, "td"), "input", "", { table: this, row, column, size: 1, autocomplete: "off", enterKeyHint: "next" });
      const cells = [cell(0), cell(1)];
      const remove = add(add(element, "td"), "button", "", { textContent: "×", row, tabIndex: -1 });
      this.rows.push({ element, cells, remove });
    }
  }

  press(name) {
    if (name === "copy") return this.copyAll();
    this.send({ type: name });
    if (name !== "clear") return;
    this.show([], []);
    this.go(0, 0); // ready for typing or a paste
  }

  go(row, column) {
    this.rows[Math.min(Math.max(row, 0), this.rows.length - 1)].cells[column].focus();
  }

  select(anchor, head) {
    const last = this.data.rows.length - 1;
    this.selection = anchor === undefined || anchor > last ? null : { anchor, head: Math.min(Math.max(head, 0), last) };
    const [first, end] = this.selected;
    this.rows.forEach(({ element }, row) => element.classList.toggle("selected", row >= first && row <= end));
  }

  get selected() {
    const { anchor, head } = this.selection ?? {};
    return [Math.min(anchor, head), Math.max(anchor, head)];
  }

  removeSelected() {
    const [row, last] = this.selected;
    this.select();
    this.removeRows(row, last);
  }

  // Rows leave before Python answers, or the next keys would steer by cells that are gone.
  removeRows(row, last) {
    this.send({ type: "remove", row, last });
    const kept = this.rows.slice(0, -1).filter((_, index) => index < row || index > last);
    this.show(kept.map(({ cells }) => cells.map(({ value }) => value)), []);
  }

  input({ target: { row, column, value } }) {
    this.select();
    if (row === this.rows.length - 1) this.resize(row + 2); // now, so that Enter has somewhere to go
    this.send({ type: "cell", row, column, value: value.toWellFormed(), gesture: this.gesture, live: true });
  }

  focusin({ target }) {
    this.gesture = newGesture();
    this.before = target.value;
    target.select?.(); // as in a spreadsheet, typing replaces the cell
  }

  focusout() {
    this.select();
  }

  click({ target, shiftKey, detail }) {
    if (target.row === undefined) return;
    if (target.matches("input")) return this.select();
    if (target.matches("button")) return detail > 1 || this.removeRows(target.row, target.row);
    const anchor = shiftKey ? (this.selection?.anchor ?? document.activeElement.row) : target.row;
    this.go(target.row, 0);
    this.select(anchor ?? target.row, target.row);
  }

  keydown(event) {
    const { row, column, value, selectionStart, selectionEnd } = event.target;
    if (column === undefined || event.isComposing) return;
    const isWhole = selectionEnd - selectionStart === value.length;
    const extend = (by) => this.select(this.selection?.anchor ?? row, (this.selection?.head ?? row) + by);
    const remove = this.selection && (() => this.removeSelected());
    const actions = {
      ArrowUp: () => this.go(row - 1, column),
      ArrowDown: () => this.go(row + 1, column),
      ArrowLeft: column === 1 && selectionStart === 0 && (() => this.go(row, 0)),
      ArrowRight: column === 0 && selectionEnd === value.length && (() => this.go(row, 1)),
      Enter: () => this.enter(row, column),
      Escape: () => this.cancel(event.target),
      Delete: remove,
      Backspace: remove,
      "Shift+ArrowUp": () => extend(-1),
      "Shift+ArrowDown": () => extend(1),
      "Shift+Enter": () => this.go(row - 1, column),
      "Control+a": isWhole && (() => this.select(0, Infinity)),
      "Control+z": () => this.send({ type: "undo" }),
    };
    const action = actions[`${event.ctrlKey || event.metaKey ? "Control+" : ""}${event.shiftKey ? "Shift+" : ""}${event.key}`];
    if (!action) return;
    event.preventDefault();
    action();
  }

  cancel(cell) {
    this.select();
    if (cell.value === this.before) return;
    cell.value = this.before;
    this.input({ target: cell });
  }

  // Down the column; but a row that is being added is filled in from left to right.
  enter(row, column) {
    if (column === 0 && !this.rows[row].cells[1].value) return this.go(row, 1);
    this.go(row + 1, this.rows[row + 1]?.cells[0].value ? column : 0);
  }

  copy(event) {
    if (!this.selection) return;
    const [first, last] = this.selected;
    event.clipboardData.setData("text/plain", this.data.clipboard.slice(first, last + 1).join(""));
    event.preventDefault();
  }

  cut(event) {
    this.copy(event);
    if (!this.selection) return;
    const [first, last] = this.selected;
    this.lastCut = { text: event.clipboardData.getData("text/plain"), rows: this.data.rows.slice(first, last + 1) };
    this.removeSelected();
  }

  // navigator.clipboard needs https, which a classroom does not have.
  copyAll() {
    this.go(0, 0);
    this.select(0, Infinity);
    document.execCommand("copy");
    this.buttons.find(({ name }) => name === "copy").textContent = this.data.words.copied;
  }

  paste(event) {
    const { row, column } = event.target;
    const value = event.clipboardData.getData("text/plain").slice(0, LONGEST_PASTE).toWellFormed();
    if (column === undefined || !/[\t\r\n]/.test(value)) return;
    event.preventDefault();
    this.select();
    const isMove = value.replaceAll("\r", "") === this.lastCut?.text.replaceAll("\r", "");
    this.send(isMove ? { type: "insert", row, rows: this.lastCut.rows } : { type: "paste", row, column, value });
  }
}
