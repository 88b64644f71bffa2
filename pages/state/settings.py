"""Everything that a visitor can set, but for the steps in lesson.py. It all travels in the address."""

import csv

from logit_core.arrays import MOST_CLASSES
from logit_core.lessons.playground import POWERS
from logit_core.lessons.scenes import Scene
from logit_core.lessons.what_ifs import huge_tumours
from logit_core.tables.typed import Rows
from logit_core.text.recipe import PENALTIES
from logit_core.text.selection import KINDS
from logit_core.text.training import C_LADDER
from pages.state.paths import DATA
from pages.state.scenes import scene
from pages.state.setting import Answer, Setting, choice, flag, number, several, table, text
from pages.state.visitor import LANGUAGE_SETTING, Visitor

Text = Setting[str | None]


def _read(file: str) -> list[list[str]]:
    return list(csv.reader((DATA / file).read_text(encoding="utf-8").splitlines()))


def _pairs(file: str) -> Rows:
    return tuple((first, second) for first, second in _read(file)[1:])


LANGUAGE = choice(LANGUAGE_SETTING, ("auto", "en", "zh"))
PRESENTING = flag("present")
PART = number("part", 0, 0, 99)  # how far Present has unfolded the step; 0 until a talk has begun
FILES = several(
    "files", list(Visitor().slots)
)  # the upload boxes in use, so that a page can tell a file is gone

EXAM = table("exam", _pairs("exam.csv"))
PROBE = number("probe", 3, 0, 1e6)
EXAM_EXTRAS = several("show", ("loss", "band", "errors"))
HARD_CUT = number("hard_cut", 1.1, 0, 1e7)
TUMOURS = table("tumours", _pairs("tumours_overlapping.csv"))
TUMOURS_WITH_HUGE = table("huge", huge_tumours(TUMOURS.default))
TUMOURS_APART = table("apart", _pairs("tumours.csv"))

SLOPE = number("slope", 1, -1000, 1000)
INTERCEPT = number("intercept", -2, -1000, 1000)
SCORE = number("z", 1, -30, 30)
SHARE = number("p", 0.05, 0.001, 1)  # the probability that was given to what happened

RATE = choice("rate", (0.01, 0.1, 0.5, 1.0, 2.0, 5.0), 0.5)
START_SLOPE = number("start_slope", 0, -100, 100)
START_INTERCEPT = number("start_intercept", 0, -100, 100)
MINUTES = flag("minutes")
PROGRAM_STEPS = choice("loops", (1, 10, 100, 2000), 2000)
CURVE_PENALTY = choice("hold", PENALTIES)
STRENGTH = choice("strength", (0.001, 0.01, 0.03, 0.1, 0.3, 0.5, 1.0), 0.1)
SEPARABLE = flag("separable")

CANCER_COLUMNS = _read("breast_cancer.csv")[0][:-1]
CANCER_INPUTS = several("inputs", CANCER_COLUMNS, tuple(CANCER_COLUMNS[:2]))
FEATURES_ROW = number("row", 1, 1, 1e7)
FEATURES_PENALTY = flag("penalise")
FEATURES_THRESHOLD = number("cut", 0.5, 0, 1)
RATIO_UNIT = choice("per", ("round", "spread"))

MODEL = choice(
    "model", ("auto", "sentence", "paper", "imdb", "chinese", "counts", "toy", "hand", "upload", "shared")
)
SENTENCE = text("text")
PINNED = text("pinned")
FAILURE = text("case")  # the model and the sentence whose receipt is open
ROW_TERM = text("why")  # the receipt's row whose evidence is open
RECEIPT_CLASS = choice("class", (-1, *range(MOST_CLASSES)))  # whose receipt is shown; −1 for the likeliest
TOY_CORPUS = table("corpus", _pairs("toy_corpus.csv"))
TOY_STEPS = choice("steps", (0, 1, 10, 30, 100, 300, 1000, 3000, 10000, 30000), 3000)
TOY_PENALTY = choice("l2", (0.0, 0.001, 0.01, 0.1, 1.0))
HAND_WEIGHTS = table("weights", (("wonderful", "2"), ("terrible", "-3"), ("movie", "0")))
HAND_BIAS = number("bias", 0, -1000, 1000)

CLOUD_KIND = choice("kind", KINDS)
CLOUD_SIZE = choice("count", (10, 25, 50, 100, 150, 200), 100)
LETTERS_ONLY = flag("letters")
EVERY_TERM = flag("every")
LOG_COUNTS = flag("log")
TERM = text("term")
EVIDENCE_PAGE = number("page", 1, 1, 1e7)
READING = number("read", 0, 0, 1e7)  # the review that is shown whole, counted from 1

TERMS = choice("terms", ("words", "phrases", "mixed", "three"), "mixed")
VALUES = choice("values", ("count", "presence", "tfidf", "nb"), "tfidf")
STOP_WORDS = choice("stop", ("kept", "dropped"))
PENALTY = choice("penalty", PENALTIES)
C = choice("c", ("auto", *(f"{c:g}" for c in C_LADDER)))
COMPARED_SENTENCE = text("try")
THRESHOLD = number("threshold", 0.5, 0, 1)
# The true class, then the predicted one
CELL = choice("cell", [f"{number:02}" for number in range(MOST_CLASSES**2)], "01")
REVIEW = number("review", 1, 1, 1e7)
SQUEEZE = number("squeeze", 5, 1, 7)

SCENES = {  # each step of the playground has its own
    "straight": scene("straight", Scene("blobs")),
    "xor": scene("xor", Scene("xor", noise=0.12)),
    "ring": scene("ring", Scene("ring", noise=0.12)),
    "overfit": scene("overfit", Scene("moons", noise=0.2, penalty=-7, powers=tuple(POWERS))),
    "chance": scene("chance", Scene("moons", noise=0.2, penalty=-7, powers=tuple(POWERS))),
}
BRUSH = choice("brush", ("0", "1", "2", "erase"), "1")

SCORES = [number(f"z{name}", value, -30, 30) for name, value in zip("abc", (2, 1, 0), strict=True)]
SHIFT = number("shift", 0, -30, 30)
TRUTH = choice("truth", (0, 1, 2), 1)
IRIS_PART = choice("part_of", ("petal", "sepal"))
FLOWER = number("across", 0.65, 0, 1), number("up", 0.62, 0, 1)  # as shares of the chart, so for either part
THREE_CORPUS = table("three", _pairs("toy_three_classes.csv"))
THREE_SENTENCE = text("say")
THREE_TERM = text("word")

ROOM_QUESTION = {name: text(f"ask_{name}") for name in ("amount", "outcome", "most")}
WALL_SENTENCE = Answer("wall", 0)  # the serial number of the one whose receipt is open

REVEALED = Answer("revealed", "")  # the exercise and draw whose solution is open
DRAWS = {
    exercise: number(f"draw{exercise}", 0, 0, 1e9) for exercise in [*"12456789", "10"]
}  # 3 has no numbers
