"""More than two classes, beside scikit-learn and statsmodels: python -m benchmarks.classes [FILE ...]"""

import sys
import time
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm
from sklearn.model_selection import train_test_split

import logit_core as lc
from benchmarks.peers import scikit
from benchmarks.report import header, race, row
from benchmarks.training import seconds
from logit_core.evaluation import Predictions
from logit_core.text.sentences.training import language_of

SOLVERS = ("lbfgs", "newton-cg")  # liblinear has no softmax, and saga is far slower
C = 30


def mixed_reviews() -> tuple[list[str], Any]:
    """IMDb with a third class: half of a negative review, joined to half of a positive one."""
    imdb = lc.imdb()
    sides = [[text for text, y in zip(imdb.texts, imdb.labels, strict=True) if y == k] for k in (0, 1)]
    pure = 2 * len(sides[0]) // 3
    pairs = zip(sides[0][pure:], sides[1][pure:], strict=True)
    mixed = [a[: len(a) // 2] + b[len(b) // 2 :] for pair in pairs for a, b in (pair, pair[::-1])]
    return sides[0][:pure] + mixed + sides[1][:pure], np.repeat([0, 1, 2], [pure, len(mixed), pure])


def compare(name: str, all_texts: list[str], all_labels: Any) -> None:
    """Both train on four fifths, from texts to weights, and are scored on the rest."""
    texts, unseen, labels, truth = train_test_split(all_texts, all_labels, test_size=0.2, random_state=0)
    recipe = replace(lc.PAPER, c=C)
    ours = seconds(lambda: lc.train(texts, labels, recipe).weights)

    terms = scikit.vectoriser(
        lc.Corpus(texts, labels).min_reviews, language_of(" ".join(texts[:50]), "en") == "zh"
    )
    counting, values = seconds(partial(terms.fit_transform, texts)), terms.transform(texts)
    peers = [scikit.classifier("l2", C, solver) for solver in SOLVERS]
    times = {peer: seconds(partial(peer.fit, values, labels)) for peer in peers}
    peer = min(times, key=times.__getitem__)
    started = time.perf_counter()
    terms.get_feature_names_out()
    theirs = counting + times[peer] + time.perf_counter() - started

    def scores(probabilities: Any) -> str:
        cells = Predictions(truth, probabilities).confusion()
        return f"{cells.accuracy:.1%} ({cells.balanced_accuracy:.1%})"

    row(
        f"{name}: {len(all_texts):,} rows, {max(labels) + 1} classes",
        f"{ours:.2f} s, {scores(lc.train(texts, labels, recipe).predict_proba(unseen))}",
        f"{theirs:.2f} s, {scores(peer.predict_proba(terms.transform(unseen)))}",
        f"{theirs / ours:.1f}×",
        scores(lc.train(texts, labels).predict_proba(unseen)),
    )


def table(rows: int, columns: int, classes: int) -> None:
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, columns))
    y = (x @ random.normal(0, 0.3, (columns, classes)) + random.gumbel(size=(rows, classes))).argmax(axis=1)
    ours = seconds(lambda: lc.fit(x, y).standard_errors)
    peer = seconds(lambda: sm.MNLogit(y, sm.add_constant(x)).fit(disp=0).bse)
    race(f"{rows:,} × {columns}, {classes} classes", 1000 * ours, 1000 * peer, "ms")


def main() -> None:
    header("Texts; accuracy (balanced)", "Ours", "scikit-learn", "Ratio", "Our default recipe")
    compare("IMDb with mixed reviews", *mixed_reviews())
    for path in sys.argv[1:]:
        reviews = lc.read_reviews(path, classes="all")
        compare(path.rpartition("/")[2], reviews.texts, reviews.labels)
    header("Tables, with standard errors", "Ours", "statsmodels", "Ratio")
    for shape in ((300, 4, 3), (200_000, 20, 3), (20_000, 20, 10)):
        table(*shape)


if __name__ == "__main__":
    main()
