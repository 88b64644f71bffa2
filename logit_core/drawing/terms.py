"""The heaviest terms, as bars on one scale."""

from markupsafe import Markup

from logit_core.arrays import Names
from logit_core.drawing.digits import brief, signed
from logit_core.drawing.markup import bar, class_styles, tag
from logit_core.drawing.words import t
from logit_core.text.selection import Selection, Weighted


def ranked_bars(selection: Selection, names: Names) -> Markup:
    """Between two classes stand the terms of neither. Among more, the room goes to the classes."""
    tens, styles = [terms[:10] for terms in selection.by_class], class_styles(len(names))
    reach = max((abs(weight) for terms in tens for _, weight in terms), default=0.0)
    lists = [
        _bars(
            tag(f"h3.{style}", t("clouds.most", name=name) if len(names) == 2 else name), terms, reach, style
        )
        for name, terms, style in zip(names, tens, styles, strict=True)
    ]
    if len(names) == 2:
        lists.insert(1, _bars(tag("h3", t("clouds.neutral")), selection.neutral, reach))
    return tag("div.thirds.fills" if len(lists) == 3 else "div.thirds", lists)


def _bars(title: Markup, terms: Weighted, reach: float, style: str = "") -> Markup:
    rows = [
        tag(
            "tr",
            tag("td", tag("button.link", term, data_pick=term)),
            tag("td", bar(weight, reach, is_centred=False, style=style)),
            tag("td", signed(weight, 2 if reach > 1 else 3)),
        )
        for term, weight in terms
    ]
    scale = tag("div.scale", tag("span", "0"), tag("span", brief(reach, 3)))
    return tag("div", title, tag("table.bars", rows, tag("tr", tag("td"), tag("td", scale), tag("td"))))
