"""Build HTML and SVG. Every string is escaped unless `tag` made it, so users' text stays text."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from logit_core.drawing.theme import HUES
from logit_core.drawing.words import shortened, t
from logit_core.errors import InputError
from logit_core.regression.sigmoid import classify, is_even

NOTHING = Markup()
CLASS_STYLES = ("zero", "one")
LETTER_STYLES = (*CLASS_STYLES, "green")  # of classes A, B and C: the third leaves the others their colours
_CLEAREST_FIRST = ("green", "gold", "purple", "pink", "slate", "teal", "red", "brown")


def tag(name: str, *children: object, **attributes: object) -> Markup:
    """tag("p.note", "Hello", data_pick="x"). A child may be a list of children, or None."""
    element, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    opening = "".join(
        f' {key.replace("_", "-")}="{escape(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{element}{opening}>{join(*children)}</{element}>")


def join(*children: object) -> Markup:
    parts = (
        join(*child) if isinstance(child, Iterable) and not isinstance(child, str) else escape(child)
        for child in children
        if child is not None
    )
    return Markup("".join(parts))


def class_styles(count: int) -> tuple[str, ...]:
    """The first class is always orange and the last blue, as negative and positive are."""
    return CLASS_STYLES[0], *(hue for hue in HUES if hue in _CLEAREST_FIRST[: count - 2]), CLASS_STYLES[1]


def towards(style: str, *content: object) -> Markup:
    """For one class among many. What speaks for it takes its colour, and what speaks against it is grey."""
    return tag(f"div.{style}", tag("div.towards", content))


def side(value: float) -> str:
    """The CSS class for a weight or a score: class 1's colour, class 0's, or neither if it prints as 0."""
    if abs(value) < 0.0005:
        return "even"
    return CLASS_STYLES[int(value > 0)]


def verdict(probability: float, names: Sequence[str], threshold: float = 0.5) -> Markup:
    """The class that a probability stands for, in its colour."""
    if threshold == 0.5 and is_even(probability):
        return tag("b.even", t("common.even"))
    label = int(classify(probability, threshold))
    return tag(f"b.{CLASS_STYLES[label]}", names[label])


def note(text: str, kind: str = "plain") -> Markup:
    """`kind` is "plain", "warning", "good", or "error" with the error's code after a dot."""
    return tag(f"p.note.{kind}", text, role="alert" if kind.startswith("error") else None)


def error_note(error: InputError, text: str) -> Markup:
    """A question is no failure."""
    return note(text, "warning" if error.code.startswith("which_") else f"error.{error.code}")


def class_key(names: Sequence[str], styles: Sequence[str] = ()) -> Markup:
    shown = (shortened(name, 24) for name in names)
    return legend(**dict(zip(styles or class_styles(len(names)), shown, strict=False)))


def legend(**names: str) -> Markup:
    """Each keyword is the style of a mark."""
    return tag("div.legend", (tag("span", tag(f"i.{style}"), name) for style, name in names.items()))


def prose(text: str) -> Markup:
    """Explanation that the presentation switch folds away."""
    return tag("p.prose", text)


def caption(text: str) -> Markup:
    """What the picture is of. It stays in a talk."""
    return tag("p.origin", text)


def fact(label: str, value: object, detail: object = None) -> Markup:
    return tag("div.fact", tag("span", label), tag("strong", value), tag("small", detail) if detail else None)


def facts(*items: Markup | None) -> Markup:
    return tag("div.facts", items)


def table(head: Sequence[object], rows: Iterable[Sequence[object]], fills: bool = False) -> Markup:
    """One that fills takes the height that the page leaves, and scrolls within it."""
    body = (tag("tr", (tag("td", cell) for cell in row)) for row in rows)
    return tag(
        "div.scroll.fills" if fills else "div.scroll",
        tag("table", tag("thead", tag("tr", (tag("th", c) for c in head))), tag("tbody", body)),
    )


def columns(items: Sequence[Markup]) -> Markup:
    """Side by side, or in two rows if they are more than three."""
    return tag("div.columns", items, style=f"--columns:{column_count(len(items))}")


def column_count(items: int) -> int:
    return items if items <= 3 else -(-items // 2)


def pager(action: str, place: int, count: int, unit: str = "") -> Markup:
    """Its buttons pick the action and a number, such as "page 2"."""
    turns = (
        tag(
            "button",
            t(f"common.{word}"),
            data_pick=f"{action} {to}",
            disabled=None if 1 <= to <= count else "",
        )
        for word, to in (("previous", place - 1), ("next", place + 1))
    )
    return tag("div.row.pager", turns, tag("span", unit, t("common.out_of", part=place, whole=count)))


def bar(value: float, reach: float, is_centred: bool = True, style: str = "") -> Markup:
    """From a centre line, class 1 to the right and class 0 to the left. Or else both from the left edge."""
    share = abs(value) / reach if reach else 0
    left, width = 0.0, 100 * share
    if is_centred:
        left, width = (50 if value > 0 else 50 - 50 * share), 50 * share
    filling = tag(f"i.{style or CLASS_STYLES[int(value > 0)]}", style=f"left:{left:.1f}%;width:{width:.1f}%")
    return tag("div.bar" if is_centred else "div.bar.from-edge", filling)
