"""The questions of the recipes page."""

import streamlit as st

from logit_core.text.weighting import idf
from pages.ui import controls, settings, sources
from pages.ui.components import board, instant, live, show
from pages.ui.digits import chance, fixed, percent
from pages.ui.figures import scores as pictures
from pages.ui.markup import fact, facts, join, note, prose, side, table, tag
from pages.ui.second_file import chosen_test
from pages.ui.views.receipt import LONGEST_TEXT, account
from pages.ui.views.scores import accuracy_facts, confusion_matrix
from pages.ui.views.terms import chips
from pages.ui.words import class_names, t
from pages.ui.workshop import Workshop

SENTENCES = ("not good", "worth watching", "a must", "not funny at all", "Harry Potter is the best")


def _sentence(own: list[str]) -> str:
    controls.examples(settings.COMPARED_SENTENCE, own or SENTENCES)
    text = controls.text_box(settings.COMPARED_SENTENCE, "sentence.box", at_first=own[0] if own else None)
    return text[:LONGEST_TEXT]


def compare(workshop: Workshop) -> None:
    name = controls.segments(settings.COMPARED, "recipes.questions")
    options = sources.RECIPE_SETTINGS[name].options
    studies = {option: workshop.study(sources.recipe(**{name: option})) for option in options}
    own = sources.own_examples(sources.choice())

    @instant
    def side_by_side() -> None:
        text, rows = _sentence(own), []
        for option, study in studies.items():
            assert study.test
            cells, explanation = study.test.predictions.confusion(), study.model.explain(text)
            low, high = cells.accuracy_interval
            rows.append(
                [
                    tag("b", t(f"recipe.{name}.{option}")),
                    join(tag("b", percent(cells.accuracy)), tag("small", f"± {100 * (high - low) / 2:.1f}")),
                    f"{study.model.term_count:,}",
                    f"{study.model.nonzero_count:,}",
                    t("recipes.seconds", value=study.seconds),
                    tag(f"b.{side(explanation.score)}", f"P {chance(explanation.probability)}"),
                    chips([(row.term, row.amount) for row in explanation.receipt(1000).rows[:2]]),
                ]
            )
        head = ("recipe", "accuracy", "terms", "nonzero", "time", "sentence", "because")
        show(
            "compare", table([t(f"recipes.{word}") for word in head], rows), prose(t("recipes.compare_note"))
        )

    side_by_side()


def scores(workshop: Workshop) -> None:
    test, origin = chosen_test(workshop)

    def read_cell(code: str) -> None:
        settings.CELL.set(code)
        settings.RECIPES_STEP.set("mistakes")
        st.rerun()

    @instant
    def honest_scores() -> None:
        cut = controls.slider(settings.THRESHOLD, t("scores.threshold"), 0, 1, 0.01)
        cells = test.predictions.confusion(cut)
        matrix = confusion_matrix(cells, class_names(test.model.class_names), clickable=True)
        panels = [pictures.roc(test.predictions, cut), pictures.calibration(test.predictions)]
        show("accuracy", accuracy_facts(cells))
        board(
            "scores",
            panels,
            above=matrix,
            below=tag("p.small", origin),
            on_event=lambda e: read_cell(e["value"]),
        )

    honest_scores()


def mistakes(workshop: Workshop) -> None:
    test, origin = chosen_test(workshop)
    names = class_names(test.model.class_names)

    def choose(value: str) -> None:
        if value in settings.CELL.options:
            settings.CELL.set(value)
            settings.REVIEW.reset()
        else:
            settings.REVIEW.set(int(value.removeprefix("review ")))

    @live
    def reader() -> None:
        code, cut = settings.CELL.get(), settings.THRESHOLD.get()
        rows = test.predictions.rows_in_cell(int(code[0]), int(code[1]), cut)
        matrix = confusion_matrix(test.predictions.confusion(cut), names, clickable=True, chosen=code)
        place = min(int(settings.REVIEW.get()), len(rows))
        turns = (
            tag(
                "button",
                t(f"recipes.{word}"),
                data_pick=f"review {to}",
                disabled=None if 1 <= to <= len(rows) else "",
            )
            for word, to in (("previous", place - 1), ("next", place + 1))
        )
        pager = tag("div.row", turns, tag("span", t("common.out_of", part=place, whole=len(rows))))
        if len(rows):
            review = account(test.model.explain(test.texts[rows[place - 1]]), names, most_rows=5)
        else:
            review = note(t("recipes.empty_cell"))
        show(
            "mistakes", tag("div", matrix, pager, tag("p.small", origin)), tag("div", review), on_pick=choose
        )

    reader()


def tfidf(workshop: Workshop) -> None:
    model = workshop.study(sources.recipe(values="tfidf")).model
    reviews = int(model.weighting.class_sizes.sum())
    own = sources.own_examples(sources.choice())

    @instant
    def worked() -> None:
        found = model.explain(_sentence(own))
        document_frequency = model.weighting.document_frequency[:, found.numbers].sum(axis=0)
        columns = (
            found.counts,
            model.weighting.of_counts(found.counts),
            document_frequency,
            idf(document_frequency, reviews),
            found.values,
        )
        rows = [
            [
                name,
                count,
                fixed(tf),
                f"{held:,}",
                fixed(rarity),
                join(tag("b", fixed(value)), tag("meter", value=f"{value:.3f}")),
            ]
            for name, count, tf, held, rarity, value in zip(found.names[:100], *columns, strict=False)
        ]
        head = [t(f"recipes.tfidf.{name}") for name in ("term", "count", "tf", "holders", "idf", "value")]
        working = t("recipes.tfidf.formula", reviews=reviews, length=fixed(found.length))
        show("tfidf", tag("p.formula", working), table(head, rows))

    worked()


def sparsity(workshop: Workshop) -> None:
    path = workshop.sparsity(sources.recipe())

    @instant
    def squeeze() -> None:
        level = int(controls.slider(settings.SQUEEZE, t("recipes.squeeze"), 1, len(path), 1))
        chosen = path[-level]
        summary = facts(
            fact("c", f"{chosen.c:g}"),
            fact(
                t("recipes.zeros"), t("common.out_of", part=chosen.terms - chosen.nonzero, whole=chosen.terms)
            ),
            fact(t("recipes.nonzero"), f"{chosen.nonzero:,}"),
            fact(t("recipes.accuracy"), percent(chosen.accuracy)),
        )
        survivors = join(tag("h3", t("recipes.survivors")), chips(chosen.survivors[:24]))
        below = survivors if chosen.survivors else note(t("recipes.no_survivors"))
        board("sparsity", [pictures.sparsity(path, -level)], above=summary, below=below)

    squeeze()


STEPS = {"compare": compare, "scores": scores, "mistakes": mistakes, "tfidf": tfidf, "sparsity": sparsity}
