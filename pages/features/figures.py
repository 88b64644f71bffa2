"""A model of any number of inputs as one neuron, or as one for each class."""

from markupsafe import Markup

from logit_core import Fit
from logit_core.arrays import Floats, Names
from logit_core.drawing.chances import chances
from logit_core.drawing.digits import brief, chance, fixed, signed
from logit_core.drawing.markup import class_styles, join, side, table, tag, towards
from logit_core.drawing.words import shortened
from logit_core.lessons.three_scores import Working
from logit_core.receipt import Receipt
from logit_core.regression.sigmoid import sigmoid
from logit_core.tables.fitted import row_receipt
from pages.ui.classes import chosen_class
from pages.ui.words import t

_MOST_WIRES = 7

Wires = list[tuple[str, str, str, float]]  # an input's name, its value, its weight, and what it adds


def neurons(model: Fit, names: list[str], row: Floats, classes: Names) -> Markup:
    """Each class has a sum of its own. One is written out, beside the softmax of them all."""
    working = Working(model.scores(row[None, :])[0])
    label = chosen_class(working)
    bill = row_receipt(model, names, row, _MOST_WIRES, label)
    title, total = (
        tag("h3", t("sentence.score_for", name=classes[label])),
        tag("p.formula", f"z = {fixed(bill.total)}"),
    )
    is_reference = label == 0 and not model.weights[:, 0].any()
    written = towards(
        class_styles(len(classes))[label],
        title,
        _as_table(bill),
        total,
        tag("p.small", t("features.reference")) if is_reference else None,
    )
    return tag(
        "div.halves",
        written,
        tag("div", chances(working, classes, chosen=label), tag("p.small", t("sentence.pick_class"))),
    )


def neuron(model: Fit, names: list[str], row: Floats) -> Markup:
    bill = row_receipt(model, names, row, _MOST_WIRES)
    wires = _wires(bill)
    z, heaviest = float(model.scores(row[None, :])[0]), max(abs(amount) for *_, amount in wires) or 1.0

    shapes: list[object] = []
    for index, (name, value, weight, amount) in enumerate(wires):
        y = 190 + (index - (len(wires) - 1) / 2) * min(90, 370 / len(wires))
        width = f"{1.5 + 7 * abs(amount) / heaviest:.1f}"
        shapes += [
            tag(f"path.wire.{side(amount)}", d=f"M350 {y + 8}H590L690 190", stroke_width=width),
            tag("rect.node", x=255, y=y - 12, width=95, height=36, rx=18),
            tag("text.end", shortened(name, 26), tag("title", name), x=245, y=y + 13),
            tag("text", value, x=302, y=y + 13),
            tag(f"text.{side(amount)}", weight + signed(amount), x=470, y=y - 2),
        ]
    shapes += [
        tag("path.wire", d="M730 190H960", stroke_width=3),
        [tag("circle.node", cx=x, cy=190, r=42) for x in (725, 855)],
        [tag("text.large", symbol, x=x, y=204) for symbol, x in (("Σ", 725), ("σ", 855))],
        tag("text", f"z = {fixed(z)}", x=745, y=265),
        tag("text.rounding", _rounding(bill), x=745, y=290),
        tag(f"text.large.start.{side(z)}", f"P {chance(float(sigmoid(z)))}", x=970, y=202),
    ]
    label = t("features.steps.neuron")
    drawing = tag("svg.neuron.fills", shapes, viewBox="0 0 1180 390", role="img", aria_label=label)
    total = tag("p.formula", f"σ({fixed(z)}) {chance(float(sigmoid(z)))}")
    return join(drawing, tag("div.narrow", total, _as_table(bill)))  # for a screen too narrow for the drawing


def _wires(bill: Receipt) -> Wires:
    wires = [(row.name, brief(row.value, 4), f"× {brief(row.weight, 4)} = ", row.amount) for row in bill.rows]
    if bill.left_out:
        wires.append((t("features.other_inputs", count=bill.left_out), "…", "", bill.remainder))
    return [*wires, (t("common.bias"), "1", f"× {fixed(bill.bias)} = ", bill.bias)]


def _rounding(bill: Receipt) -> str:
    return f"{t('common.rounding')} {signed(bill.rounding)}" if bill.rounding else ""


def _as_table(bill: Receipt) -> Markup:
    rows = [
        [name, f"{value} {weight}", tag(f"b.{side(amount)}", signed(amount))]
        for name, value, weight, amount in _wires(bill)
    ]
    head = [t("features.columns.input"), t("sentence.columns.working"), t("sentence.columns.amount")]
    return join(table(head, rows), tag("p.rounding", _rounding(bill)))
