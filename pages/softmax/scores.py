"""Three scores that the class sets by hand."""

from logit_core.drawing.chances import chances, share
from logit_core.drawing.digits import chance, fixed, signed
from logit_core.drawing.markup import LETTER_STYLES, table, tag
from logit_core.drawing.maths import maths
from logit_core.lessons.three_scores import Working
from pages.state import settings
from pages.ui import controls
from pages.ui.charts.sigmoid import landing
from pages.ui.components import board, instant, show, side_by_side
from pages.ui.words import t

NAMES = ("A", "B", "C")


@instant
def to_probabilities(shown: int) -> None:
    show(
        "softmax",
        tag("div.scroll.fills", chances(Working.of(_sliders(3)), NAMES, shown, styles=LETTER_STYLES)),
    )


@instant
def shifted() -> None:
    scores = _sliders(3)
    shift = controls.slider(settings.SHIFT, t("softmax.shift"), -5, 5, 0.1)
    show("softmax", tag("div.scroll.fills", chances(Working.of(scores, shift), NAMES, styles=LETTER_STYLES)))


@instant
def two_classes() -> None:
    working = Working.of(_sliders(2))
    formula = "P(B) = [e^{b} // e^{a} + e^{b}] = [1 // 1 + e^{−(b − a)}] = σ(b − a)"
    numbers = f" = σ({fixed(working.lead, 2)}) {chance(working.probabilities[1])}"
    above = tag("p.formula.large", maths(formula + numbers))
    board("two", [landing({"": working.lead}, "P(B)", "b − a")], above=above)


@instant
def pulls() -> None:
    working, truth = Working.of(_sliders(3)), settings.TRUTH.get()
    rows = []
    for label, (name, style) in enumerate(zip(NAMES, LETTER_STYLES, strict=True)):
        y, p, pull = working.truth(truth)[label], working.probabilities[label], working.pulls(truth)[label]
        rows.append([tag(f"b.{style}", name), f"{y:.0f}", share(p), tag("b", signed(pull))])
    choices = (
        tag("button", name, data_pick=label, aria_pressed=str(label == truth).lower())
        for label, name in enumerate(NAMES)
    )
    loss = tag("p.formula", f"{t('learning.cost')} = −ln P({NAMES[truth]}) = {fixed(working.loss(truth))}")
    show(
        "softmax",
        tag("div.tools", tag("div.row", t("softmax.truth"), choices)),
        table(["", "y", "P", t("softmax.pull")], rows, fills=True),
        loss,
        on_pick=lambda pick: settings.TRUTH.set(int(pick)),
    )


def _sliders(count: int) -> list[float]:
    with side_by_side():
        pairs = zip(settings.SCORES[:count], NAMES, strict=False)
        return [
            controls.slider(setting, t("softmax.score_of", name=name.lower()), -5, 5, 0.1)
            for setting, name in pairs
        ]
