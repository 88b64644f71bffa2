"""The box, and what the model makes of the text in it."""

import re
from functools import partial

from markupsafe import Markup

import logit_core as lc
from logit_core.drawing.chances import chances
from logit_core.drawing.charts.base import Panel
from logit_core.drawing.digits import signed
from logit_core.drawing.markup import NOTHING, caption, fact, join, note, tag
from logit_core.drawing.receipt import class_receipt, coloured, conclusion, receipt, unknown_note
from logit_core.drawing.words import class_names, language
from logit_core.lessons.three_scores import Working
from logit_core.text.insight import TermFacts
from logit_core.text.negation import MARK
from logit_core.text.sentences.training import language_of, rating_of
from pages.sentence import small_models
from pages.state import settings, sources
from pages.state.models import TrainedModel
from pages.state.visitor import Json, current_visitor
from pages.ui import controls, evidence
from pages.ui.charts.sigmoid import landing
from pages.ui.classes import choose_class, chosen_class
from pages.ui.components import board, instant, show
from pages.ui.sources import describe, examples_of
from pages.ui.tfidf import tfidf_table
from pages.ui.words import t


@instant
def typing(source: str) -> None:
    def store(text: str, is_whole: bool = False) -> None:
        settings.SENTENCE.set(text)
        if source == "upload":
            current_visitor().tried[sources.upload().name].note(text, is_whole)

    examples = examples_of(source)
    controls.examples(settings.SENTENCE, examples, partial(store, is_whole=True))
    text = controls.text_box(settings.SENTENCE, t("sentence.box"), at_first=examples[0], store=store)
    pinned = settings.PINNED.get()
    if source in small_models.MODELS:
        small_models.show_faults(source)
    sentences = [_Scored(source, each) for each in (pinned, text) if each is not None]
    typed = sentences[-1]

    def on_event(event: Json) -> None:
        if event["value"] == "pin":
            settings.PINNED.set(text)
        elif event["value"] == "unpin":
            settings.PINNED.reset()
        elif event["value"].startswith("class "):
            choose_class(event["value"])
        else:
            evidence.on_pick(event["value"], settings.ROW_TERM)

    pin = tag("div.row.pin", tag("button", t("sentence.pin"), data_pick="pin"))
    working = Working(typed.found.score) if typed.trained.model.has_many_classes else None
    label = chosen_class(working) if working else None
    if pinned is None:
        left, right = typed.sum(label), join(typed.verdict(), pin)
    else:
        unpin = tag("div.row.pin", tag("button", t("sentence.unpin"), data_pick="unpin"))
        pair = zip(sentences, ("sentence.pinned", "sentence.typed"), strict=True)
        left = tag(
            "div.halves", (tag("div", tag("h3", t(name)), it.sum(label), it.verdict()) for it, name in pair)
        )
        right = unpin
    behind = typed.evidence() or sentences[0].evidence()
    has_room = not behind and (pinned is None or not typed.is_small)  # a small model has its table beside it
    if working and has_room:
        right = join(
            chances(working, typed.names, chosen=label), tag("p.small", t("sentence.pick_class")), right
        )
    panels = [_landing(sentences)] if has_room and not working else []
    board("sentence", panels, above=left, below=join(behind, right), on_event=on_event)
    show("footnote", typed.footnote())


def _landing(sentences: list["_Scored"]) -> Panel:
    labels = [""] if len(sentences) == 1 else ["A", "B"]
    scores = {label: it.found.score for label, it in zip(labels, sentences, strict=True) if it.found.names}
    return landing(scores, f"P({sentences[-1].names[1]})")


@instant
def counts_to_values(shown: int) -> None:
    """On single words, which keeps the table short."""
    examples = t("sources.examples.tfidf").split("|")
    controls.examples(settings.SENTENCE, examples)
    text = controls.text_box(settings.SENTENCE, t("sentence.box"), at_first=examples[0])
    source = sources.for_language("paper", language_of(text, otherwise=language()))
    models = sources.models(source)
    assert models
    model = models.trained(lc.Recipe(ngrams=1)).model
    show("tfidf", tfidf_table(model, text, shown), describe(source, model))


class _Scored:
    """A text under the model that the source has for its script."""

    def __init__(self, source: str, text: str) -> None:
        self.source = sources.for_language(source, language_of(text, otherwise=language()))
        self.is_small = source in small_models.MODELS
        self.trained: TrainedModel = (
            small_models.MODELS[source]() if self.is_small else sources.trained(self.source)
        )
        self.found: lc.Explanation = self.trained.model.explain(text)
        self.names = class_names(self.trained.model.class_names)

    def sum(self, label: int | None) -> Markup:
        if label is not None:
            return class_receipt(
                self.found, self.names, label, clickable=True, chosen=settings.ROW_TERM.get()
            )
        return join(coloured(self.found), receipt(self.found, clickable=True, chosen=settings.ROW_TERM.get()))

    def verdict(self) -> Markup:
        if not self.found.names:
            return join(tag("p.formula", t("sentence.no_verdict")), unknown_note(self.found))
        return join(conclusion(self.found, self.names, may_doubt=not self.is_small), unknown_note(self.found))

    def evidence(self) -> Markup:
        name = settings.ROW_TERM.get()
        if name not in self.found.names:
            return NOTHING
        found = self.trained.insight.facts_of(int(self.found.numbers[self.found.names.index(name)]))
        rating = rating_of(found.term) if self.source == "sentence_en" else None
        rated = fact(t("evidence.rating", word=rating[0]), signed(rating[1], 1)) if rating else None
        summary = evidence.term_facts(self.trained, found, rated)
        if self.source == "hand":
            return tag("div.scroll.fills.evidence", summary, note(t("evidence.by_hand")))
        reviews = evidence.reviews_behind(self.trained, found)
        return tag("div.scroll.fills.evidence", summary, self._caveat(found), reviews)

    def _caveat(self, found: TermFacts) -> Markup:
        """Why a weight may not be what the counts beside it suggest."""
        if self.is_small or found.is_borne_out or found.label is None:
            return NOTHING
        if not self.source.startswith("sentence_"):
            return note(t("evidence.not_borne_out", name=self.names[found.label]))
        return note(t("evidence.turned" if re.match(MARK, found.term) else "evidence.expected"))

    def footnote(self) -> Markup:
        if self.is_small:
            return caption(t("sentence.toy_note")) if self.source == "toy" else NOTHING
        english_only = caption(t("sentence.english")) if self.source == "counts" else None
        return join(describe(self.source, self.trained.model), english_only)
