// Inputs that report every change as it happens. Python's value never replaces one that it has not heard yet.
import { hasUnheard } from "./connection.js";
import { add, assign, setHtml } from "./dom.js";

// With a box for an exact value.
export class Slider {
  constructor(parent, send) {
    const root = add(parent, "div", "board field slider");
    this.label = add(root, "span");
    this.range = add(root, "input", "", { type: "range" });
    this.box = add(root, "input", "", { type: "number", step: "any" });
    for (const [input, other] of [[this.range, this.box], [this.box, this.range]]) {
      input.oninput = () => {
        if (!Number.isFinite(input.valueAsNumber)) return;
        other.value = input.value;
        send({ value: input.valueAsNumber, live: true });
      };
    }
    this.box.onblur = () => this.update(this.data);
  }

  update(data) {
    const { label, value, min, max, step, disabled } = (this.data = data);
    assign(this.label, { textContent: label });
    assign(this.box, { ariaLabel: label, disabled });
    assign(this.range, { min: `${min}`, max: `${max}`, step: `${step}`, ariaLabel: label, disabled });
    if (hasUnheard(data)) return;
    assign(this.range, { value: `${value}` });
    if (document.activeElement !== this.box) assign(this.box, { value: `${value}` });
    this.box.classList.toggle("faulty", Math.abs(this.box.valueAsNumber - value) > 1e-6 * Math.abs(value));
  }
}

export class TextBox {
  constructor(parent, send) {
    this.root = add(parent, "label", "board field");
    this.label = add(this.root, "span");
    this.input = add(this.root, "input", "", { type: "text", autocomplete: "off" });
    this.cut = add(this.root, "div");
    this.input.oninput = () => send({ value: this.scored(), live: true });
  }

  scored() {
    return this.input.value.slice(0, this.limit).toWellFormed();
  }

  update(data) {
    this.limit = data.limit;
    assign(this.label, { textContent: data.isShort ? data.label : "" });
    assign(this.input, { placeholder: data.isShort ? "?" : data.label, ariaLabel: data.label });
    assign(this.root.dataset, { grade: hasUnheard(data) ? "" : data.grade });
    if (!hasUnheard(data) && data.value !== this.scored()) this.input.value = data.value;
    setHtml(this.cut, this.input.value.length > data.limit ? data.cut : "");
  }
}
