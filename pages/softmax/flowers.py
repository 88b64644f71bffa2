"""Three species of iris, and one more flower to drag among them."""

from dataclasses import replace

import numpy as np

import logit_core as lc
from logit_core.drawing.chances import chances
from logit_core.drawing.charts.base import mark, padded
from logit_core.drawing.charts.plane import plane
from logit_core.drawing.digits import fixed
from logit_core.drawing.markup import caption, class_key, fact, facts, join, tag
from logit_core.lessons.regions import SURE
from logit_core.lessons.three_scores import Working
from logit_core.tables.columns import label_values
from logit_core.tables.design import build_design, every_class
from logit_core.tables.fitted import TableFit, fit_design
from pages.state import settings
from pages.state.once import once
from pages.state.paths import DATA
from pages.state.visitor import Json
from pages.ui.components import board, instant
from pages.ui.words import t


@instant
def flowers() -> None:
    part = settings.IRIS_PART.get()
    fitted, titles = _fitted(part), [t(f"softmax.sizes.{part}_{size}") for size in ("length", "width")]
    names = [t(f"softmax.species.{name}") for name in fitted.design.class_names]
    low, high = np.array([padded(column) for column in fitted.design.x.T]).T
    flower = (low + (high - low) * [setting.get() for setting in settings.FLOWER]).round(1)
    flower = flower.clip(fitted.design.x.min(axis=0), fitted.design.x.max(axis=0))

    def move(event: Json) -> None:
        shares = ((np.array([event["x"], event["y"]]) - low) / (high - low)).clip(0, 1)
        for setting, share in zip(settings.FLOWER, shares, strict=True):
            setting.set(round(share, 3))

    ring = mark(flower[0], flower[1], "probe free", id="flower", title=t("softmax.flower"))
    panel = replace(plane(fitted, titles), marks=[ring], gestures={"step": 0.1, "rise": 0.1})
    cells = fitted.predictions.confusion()
    beside = join(
        facts(*(fact(title, fixed(size, 1)) for title, size in zip(titles, flower, strict=True))),
        chances(Working(fitted.model.scores(flower)[0]), names),
        facts(
            fact(t("softmax.right"), t("common.out_of", part=cells.right, whole=cells.total)),
            class_key(names),
        ),
        tag("p.small", t("playground.shading", sure=SURE), " ", t("features.repeats")),
        caption(t("softmax.iris")),
    )
    board("iris", [panel], below=beside, on_event=move)


@once
def _fitted(part: str) -> TableFit:
    """One species stands apart from the others, so only a penalty gives a best fit."""
    table = lc.read_table(DATA / "iris.csv", encoding="utf-8")
    sides = every_class(label_values(table, "species"))
    return fit_design(
        build_design(table, "species", [f"{part} length", f"{part} width"], sides), is_penalised=True
    )
