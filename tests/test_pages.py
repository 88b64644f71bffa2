"""Every step of every page runs, in both languages. tests/browser shows that they work."""

import ast
import json
import re
import time
from dataclasses import replace
from string import Formatter
from xml.etree import ElementTree

import pytest
from streamlit.testing.v1 import AppTest

import logit_core as lc
from logit_core.drawing.digits import ratio
from logit_core.drawing.markup import tag
from logit_core.errors import MESSAGES
from logit_core.lessons.exercises import short_review
from logit_core.regression.sigmoid import classify
from logit_core.text.tokens import tokenise
from pages import lesson
from pages.clouds import layouts
from pages.state import built_in, jobs, recipes, settings
from pages.state.paths import DATA, PAGES
from pages.state.visitor import find_tab
from pages.ui.words import TEXTS

STEPS = lesson.STEPS
ODD_TABLES = [
    "",
    "1:1",
    "1:0,2:0",
    "2:0,2:1",
    "1:0,3:1",
    "1:0,2:0,2:1,3:1",
    "1:0,1:1,3:0,3:1",
    "0:1,1:0,3:1,4:0",
]
ODD_TABLES += ["x:1,:0,1:7", "0:0,0:1,0.000001:1,1000000:0,1000000:1"]
CORPORA = ["a:1", "same:0,same:1", ",".join(f"w{n} x{n}:{n % 2}" for n in range(50))]
REFUSALS = {"a:1": ["one_class"], "": ["no_inputs"]}  # by the corpus or the inputs that earn them
VISITS = [
    *((page, {step.name: str(option)}) for page, step in STEPS.items() for option in step.options),
    *(("sentence", {"model": model, "pinned": "好", "why": "好"}) for model in settings.MODEL.options),
    ("upload", {}),
    *(("exam", {"exam": rows, "present": "1", "part": part}) for rows in ODD_TABLES[:7] for part in "456"),
    *(
        ("sentence", {"sentence": step, "corpus": corpus})
        for step in ("matrix", "play")
        for corpus in CORPORA
    ),
    *(("exam", {"exam": rows, "show": "loss,band,errors", "probe": "900"}) for rows in ODD_TABLES),
    *(("line", {"tumours": rows}) for rows in ODD_TABLES),
    *(
        (page, {"exam": rows, page: step, "slope": "0", "rate": "5.0", "minutes": "1", "start_slope": "-100"})
        for page in ("odds", "learning")
        for step in STEPS[page].options
        for rows in (ODD_TABLES[0], ODD_TABLES[4], ODD_TABLES[6], ODD_TABLES[-1])
    ),
    *(
        (
            "features",
            {
                "features": step,
                "inputs": ",".join(settings.CANCER_COLUMNS[:count]),
                "row": "9999",
                "cut": "1",
            },
        )
        for step in STEPS["features"].options
        for count in (0, 1, 30)
    ),
    ("sentence", {"model": "toy", "corpus": "a:1", "text": ""}),
    ("sentence", {"model": "hand", "weights": "a:1000000,b:x", "text": "a a"}),
    ("clouds", {"penalty": "l1", "c": "0.001", "term": "the"}),
    ("clouds", {"penalty": "l1", "c": "0.001", "clouds": "bars"}),
    ("clouds", {"penalty": "l1", "c": "0.001", "clouds": "histogram", "log": "1", "term": "no such term"}),
    ("clouds", {"penalty": "l1", "c": "0.001", "clouds": "map", "term": "the"}),
    ("recipes", {"recipes": "mistakes", "threshold": "1"}),
    ("recipes", {"recipes": "mistakes", "cell": "27"}),
    *(
        ("playground", {"playground": "overfit", "overfit": scene})
        for scene in ("own,3,0,2,-8,", "own,3,0,2,-8,6,0:0:0:0,0:0:2:0,1:1:1:1", "ring,3,0,9,-8,squares:4")
    ),
    ("softmax", {"softmax": "shift", "za": "30", "zb": "-30", "shift": "30"}),
    ("softmax", {"softmax": "vectors", "three": "a:1,a:0,a:-1,b:x", "word": "a"}),
]


def run(page, query):
    """The app once its jobs are done, and the HTML of its boards."""
    app = AppTest.from_file(PAGES / "shell.py", default_timeout=120)
    app.query_params.update(query)
    app.run().switch_page(f"{page}/page.py").run()
    deadline = time.monotonic() + 120
    while find_tab(app.session_state["tab"]).screen.is_waiting:
        assert time.monotonic() < deadline
        time.sleep(0.1)
        app.run()
    if page == "exercises":
        app.toggle[-1].set_value(True).run()
    assert not app.exception
    boards = (json.loads(component.proto.json) for component in app.get("bidi_component"))
    return app, "".join(data.get("above", "") + data.get("below", "") for data in boards)


@pytest.mark.parametrize(("page", "query"), VISITS, ids=lambda value: str(value)[:70])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_page_runs(page, query, language):
    app, html = run(page, query | {"lang": language})
    assert "present" in query or app.header[0].value == TEXTS[language][f"{page}.title"]
    assert set(query) <= set(find_tab(app.session_state["tab"]).settings)
    assert re.findall(r"note error (\w+)", html) == REFUSALS.get(query.get("corpus", query.get("inputs")), [])


def test_a_fault_in_training_is_logged_and_shown_as_what_it_is(monkeypatch, caplog):
    monkeypatch.setattr("logit_core.assess", lambda *_: 1 / 0)
    monkeypatch.setattr(jobs, "_PATIENCE", 60)
    _, html = run("clouds", {"c": "300"})
    assert "a fault in the app, not in your input: ZeroDivisionError" in html
    assert "Traceback" in caplog.text


@pytest.mark.parametrize(
    ("page", "query", "words"),
    [
        ("line", {"tumours": "1:1,2:1,3:0,4:1,5:0,6:0"}, "larger tumours are less often malignant"),
        ("line", {"tumours": "1:0,2:0,3:0,4:0,5:1,6:1,7:1,8:1,90:0"}, "a far point on the wrong side"),
        ("exam", {"exam": "1:1,1:0,1:1,2:1,2:1,3:0,3:1,4:1,5:1"}, "off the chart, so every student here"),
        ("sentence", {"model": "hand", "weights": "wonderful:1.25,Wonderful:5"}, "already has a weight"),
        ("sentence", {"model": "hand", "weights": "good:x"}, "“x” is not a number"),
        ("sentence", {"model": "toy", "corpus": "good:2,bad:0"}, "has to be 0 or 1, not “2”"),
        ("clouds", {"stop": "dropped", "term": "not"}, "Stop words are dropped"),
        ("clouds", {"term": "not at all"}, "more words than the Terms setting"),
        ("recipes", {"recipes": "tfidf", "try": " ".join(map(str, range(150)))}, "Only the first 100 of"),
        ("sentence", {"text": "zzzz qqqq"}, "No known term, so no verdict"),
        ("sentence", {"text": "the woman"}, '→ <b class="even">not sure'),
        ("sentence", {"text": "这部电影太烂了"}, '→ <b class="zero">negative'),
        ("sentence", {"text": "这本书很好", "model": "paper"}, "reviews of SnowNLP’s Chinese corpus"),
        (
            "sentence",
            {"text": "not bad", "why": "(not) bad"},
            "people rated “bad” (−4 to 4)</span><strong>−2.5",
        ),
        ("sentence", {"model": "toy", "text": "movie", "why": "movie"}, "terrible <mark>movie</mark>"),
        ("sentence", {"text": "not bad", "why": "(not) bad"}, "the plain word’s weight, turned round"),
        ("sentence", {"text": "woman"}, "left:50.0%;width:0."),
        ("clouds", {"lang": "zh"}, 'data-pick="很好"'),
        ("clouds", {"term": "not bad"}, "not clearly commoner in positive reviews"),
        ("recipes", {}, "90.3% to 91.9%"),
        (
            "recipes",
            {"recipes": "mistakes", "threshold": "0.9", "cell": "10", "review": "300"},
            'threshold at 0.9 → <b class="zero">negative',
        ),
    ],
)
def test_the_page_says_what_is_true(page, query, words):
    assert words in run(page, query)[1]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_failures_are_as_their_reasons_say(language):
    html = run("sentence", {"sentence": "fails", "lang": language})[1]
    verdicts = re.findall(r'<b class="(\w+)">', html)
    ours, papers = verdicts[0::2], verdicts[1::2]
    assert ours[:3] == ["zero", "one", "zero"] and papers[:2] == ["one", "zero"]  # negation
    assert ours[3:5] == ["one", "one"] and "zero" not in papers[3:5]  # sarcasm
    assert ours[5:7] == ["even", "even"] and papers[5:7] == ["zero", "one"]  # bias
    assert (
        ours[7] == {"en": "zero", "zh": "even"}[language]
    )  # only English has one word for both kinds of poor


def test_an_odds_ratio_keeps_its_distance_from_one():
    assert [ratio(value) for value in (1.0000312, 0.999981, 1, 4.502, 15.44, 0.0123)] == [
        "1.000031",
        "0.999981",
        "1.00",
        "4.50",
        "15.44",
        "0.0123",
    ]


def test_the_guessed_weights_are_marked_by_the_reviewers_own_rating():
    corpus = built_in.IMDB.corpus()
    model = lc.train(corpus.texts, corpus.labels, replace(recipes.PLAIN_COUNTS, cautious=False))
    rows = [short_review(corpus.texts, draw) for draw in range(12)]
    wrong = [classify(model.predict_proba(corpus.texts[row]))[0] != corpus.labels[row] for row in rows]
    draw = wrong.index(True)
    app, _ = run("exercises", {"exercise": "5", "draw": str(draw)})
    first, sign = tokenise(corpus.texts[rows[draw]]).words[0], "1" if corpus.labels[rows[draw]] else "-1"
    find_tab(app.session_state["tab"]).visitor.answers[f"guesses-{draw}"] = ((first, sign),)
    app.button[0].click().run()
    assert "All correct" in "".join(component.proto.json for component in app.get("bidi_component"))


def test_every_slide_has_a_headline_and_every_step_a_paragraph():
    for slide in lesson.SLIDES:
        assert lesson.headline_key(slide) in TEXTS["en"]
        words = "questions" if slide.page == "exercises" else "leads"
        assert f"{slide.page}.{words}.{slide.step.name}" in TEXTS["en"] or slide.page == "room"


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_both_languages_say_everything():
    english = TEXTS["en"] | {f"errors.{code}": message for code, message in MESSAGES.items()}
    assert {key: blanks(text) for key, text in english.items()} == {
        key: blanks(text) for key, text in TEXTS["zh"].items()
    }


def test_every_text_and_error_that_the_code_names_exists():
    source = "".join(
        file.read_text(encoding="utf-8")
        for part in ("pages", "logit_core")
        for file in (DATA.parent / part).rglob("*.py")
    )
    assert set(re.findall(r"""\bt\(\s*["']([\w.]+)["']""", source)) <= set(TEXTS["en"])
    assert set(re.findall(r'InputError\(\s*"(\w+)"', source)) <= set(MESSAGES)


def test_text_stays_text_in_html_and_svg():
    assert tag("p", ["<b>&"], title='"><x') == '<p title="&#34;&gt;&lt;x">&lt;b&gt;&amp;</p>'
    file = ElementTree.fromstring(layouts.as_file(((("<script>", -1.0),), (("好&", 2.0),)), ("a<\x01", "b")))
    assert [text.text for text in file.iter("{http://www.w3.org/2000/svg}text")] == [
        "a<",
        "<script>",
        "b",
        "好&",
    ]


@pytest.mark.parametrize("page", [*lesson.LESSON, lesson.ROOM], ids=lambda page: page.name)
def test_a_page_script_defines_no_function(page):
    """A function holds the script's variables, and so a visitor's data, until a full garbage collection."""
    tree = ast.parse((PAGES / page.name / "page.py").read_text(encoding="utf-8"))
    assert not [node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)]
