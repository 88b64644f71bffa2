"""The box, and what the model makes of the text in it."""

from pages.sentence import small_models
from pages.state import settings, sources
from pages.ui import controls
from pages.ui.charts.sigmoid import landing
from pages.ui.components import board, instant, show
from pages.ui.markup import join, prose
from pages.ui.receipt import coloured, conclusion, receipt, unknown_note
from pages.ui.sources import describe
from pages.ui.words import class_names, t

REAL = ("I love this movie", "I hate this movie", "I hate this terrible movie, terrible actor")
EXAMPLES = {
    "imdb": (*REAL, "not bad", "worth watching"),
    "counts": ("beautiful beautiful beautiful terrible", *REAL),
    "toy": ("beautiful beautiful beautiful terrible", "terrible terrible beautiful", *REAL[:2]),
    "hand": ("wonderful wonderful terrible", "terrible terrible wonderful"),
}


@instant
def typing(source: str) -> None:
    own = sources.own_examples(source)
    controls.examples(settings.SENTENCE, EXAMPLES.get(source, own))
    text = controls.text_box(settings.SENTENCE, t("sentence.box"), at_first=(own or REAL)[0])
    if source == "toy":
        model, footnote = small_models.toy_model(), prose(t("sentence.toy_note"))
    elif source == "hand":
        model, footnote = small_models.hand_model(), None
    else:
        model = sources.trained(source).model
        footnote = describe(source, model)
    found, names = model.explain(text), class_names(model.class_names)
    board(
        "sentence",
        [landing(found.score, f"P({names[1]})")],
        above=join(coloured(found), receipt(found)),
        below=join(conclusion(found, names), unknown_note(found)),
    )
    show("footnote", footnote, prose(t("sentence.english")) if source in ("imdb", "counts") else None)
