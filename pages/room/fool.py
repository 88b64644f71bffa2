"""Fool the model: a wall of the class's sentences, and what the model learns from them."""

from functools import lru_cache, partial

import numpy as np
from markupsafe import Markup

import logit_core as lc
from logit_core.drawing.digits import signed
from logit_core.drawing.markup import CLASS_STYLES, bar, caption, fact, facts, join, note, side, table, tag
from logit_core.drawing.receipt import explained, opinion, unknown_note
from logit_core.evaluation import Predictions
from logit_core.lessons.room import margin, retrain
from logit_core.text.sentences.training import language_of
from pages import lesson
from pages.room.parts import buttons, offer, public_name
from pages.state import built_in, settings
from pages.state.room import LONGEST_SENTENCE, ROOM, Draft, Member, Round, Sentence, Text
from pages.ui import controls
from pages.ui.components import guarded, show
from pages.ui.words import t

_NAMES = ("negative", "positive")
_MOST_MOVED = 7


def on_projector(asked: Round) -> None:
    approved = {member: sent for member, sent in asked.answers.items() if sent.text.is_approved}
    if not approved:
        show("wall", note(t("room.fool.empty")))
    elif lesson.current().step.name == "fool_train":
        show("moved", _retraining(list(approved.values())))
    else:
        show("wall", _wall(approved), on_pick=lambda serial: settings.WALL_SENTENCE.set(int(serial)))


def on_phone(asked: Round, member: Member) -> None:
    draft, sent = Draft[str | None]("sentence", None, member), asked.answers.get(member)

    def send(label: int) -> None:
        text = Text.typed(draft.get(), LONGEST_SENTENCE, sent and sent.text)
        ROOM.answer(asked, member, Sentence(text, label))

    if not asked.is_revealed:
        controls.text_box(draft, t("room.fool.task"), is_short=True)
        actions = {"positive": partial(send, 1), "negative": partial(send, 0)}
        offer("send-sentence", actions, buttons(actions))
    with guarded("own-sentence"):
        if sent:
            status = t(f"room.fool.{sent.text.status}", name=t(f"common.{_NAMES[sent.label]}"))
            show("own-sentence", note(status, "good"), _receipt(sent))
        else:
            show("own-sentence", note(t("room.missed")) if asked.is_revealed else None)


def cells(asked: Round, member: Member) -> dict[str, object]:
    sent = asked.by_member[member]
    return {
        t("room.fool.sentence"): sent.text.words,
        t("room.fool.meant"): t(f"common.{_NAMES[sent.label]}"),
        t("room.fool.approval"): t(f"room.status.{sent.text.status}"),
    }


@lru_cache(maxsize=1024)
def _explained(words: str) -> lc.Explanation:
    return built_in.sentence_model(language_of(words, otherwise="en")).model.explain(words)


def _margin(sent: Sentence) -> float:
    return margin(_explained(sent.text.words), sent.label)


def _is_fooled(sent: Sentence) -> bool:
    return _margin(sent) < 0 and not _explained(sent.text.words).is_unsure


def _verdict(sent: Sentence) -> Markup:
    found, names = _explained(sent.text.words), tuple(t(f"common.{name}") for name in _NAMES)
    return join(
        "✗ " if _is_fooled(sent) else None,
        opinion(found, names),
        tag("small", f"z = {signed(found.score, 1)}"),
    )


def _receipt(sent: Sentence) -> Markup:
    found = _explained(sent.text.words)
    return join(explained(found, most_rows=6, may_doubt=True), unknown_note(found))


def _wall(approved: dict[Member, Sentence]) -> Markup:
    ranked = sorted(approved.items(), key=lambda entry: _margin(entry[1]))
    chosen = next((sent for _, sent in ranked if sent.text.serial == settings.WALL_SENTENCE.get()), None)
    rows = [
        tag(
            "tr" + (".chosen" if sent is chosen else "") + (".fooled" if _is_fooled(sent) else ""),
            tag("td", tag("bdi", sent.text.words), " ", tag("small", tag("bdi", public_name(member)))),
            tag(f"td.{CLASS_STYLES[sent.label]}", t(f"common.{_NAMES[sent.label]}")),
            tag("td", _verdict(sent)),
            data_pick=0 if sent is chosen else sent.text.serial,
            tabindex=0,
        )
        for member, sent in ranked
    ]
    head = tag("tr", (tag("th", t(f"room.fool.{name}")) for name in ("sentence", "meant", "said")))
    wall = tag("div.scroll.fills", tag("table.wall", tag("thead", head), tag("tbody", rows)))
    return tag("div.halves", wall, tag("div", _receipt(chosen))) if chosen else wall


def _retraining(sentences: list[Sentence]) -> Markup:
    found = retrain(
        [_explained(sent.text.words) for sent in sentences], np.array([it.label for it in sentences])
    )
    moved = list(zip(found.terms, found.weights_before, found.weights_after, strict=True))[:_MOST_MOVED]
    reach = max((abs(weight) for _, *weights in moved for weight in weights), default=0)
    rows = [
        [
            term,
            signed(before, 2),
            tag(f"b.{side(after)}", signed(after, 2)),
            join(bar(before, reach, style="before"), bar(after, reach)),
        ]
        for term, before, after in moved
    ]
    head = [t("sentence.columns.term"), t("room.fool.before"), t("room.fool.after"), ""]
    scores = facts(
        fact(t("room.fool.right_before"), _right(found.before)),
        fact(t("room.fool.right_after"), _right(found.after)),
    )
    return join(scores, table(head, rows, fills=True), caption(t("room.fool.retrained")))


def _right(predictions: Predictions) -> str:
    counts = predictions.confusion()
    return t("common.out_of", part=counts.right, whole=counts.total)
