"""Beside scikit-learn: python -m benchmarks.training [--chinese FILE] [--short FILE]"""

import argparse
import gc
import re
import statistics
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

import logit_core as lc
from benchmarks.peers import scikit
from benchmarks.report import Cost, cost_in_new_process, header, race, row
from logit_core.arrays import Floats
from logit_core.regression.sigmoid import log_loss
from logit_core.text.training import Trainer

ROUNDS = 3
FASTEST = {"l2": "newton-cg", "l1": "liblinear"}  # on IMDb


def seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS):
        gc.collect()
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def compare(name: str, texts: list[str], labels: Any, recipe: lc.Recipe, is_chinese: bool = False) -> float:
    """From a list of texts to a fitted model with named weights."""
    assert recipe.c
    terms = scikit.vectoriser(lc.Corpus(texts, labels).min_reviews, is_chinese)
    ours = seconds(lambda: lc.train(texts, labels, recipe).weights)
    peer = statistics.median(
        scikit.train(terms, texts, labels, recipe.penalty, recipe.c)[0] for _ in range(ROUNDS)
    )
    counts = lc.train(texts, labels, recipe).term_count, len(terms.vocabulary_)
    race(f"{name} ({counts[0]:,} terms; peer {counts[1]:,})", ours, peer)
    return ours


def solvers(name: str, corpus: lc.Corpus, recipe: lc.Recipe) -> None:
    """On one matrix: our solver, scikit-learn's fastest, and how far each ends above a tight fit."""
    c, is_l1 = recipe.c or 1, recipe.penalty == "l1"
    trainer = Trainer(corpus, recipe, corpus.all_rows)
    x = sparse.hstack(trainer.values.blocks).tocsr().astype(float)

    def objective(w: Floats, b: float) -> float:
        return c * log_loss(x @ w + b, corpus.labels).sum() + (np.abs(w).sum() if is_l1 else w @ w / 2)

    peers = [scikit.classifier(recipe.penalty, c, solver) for solver in scikit.SOLVERS[recipe.penalty]]
    times = {peer: seconds(partial(peer.fit, x, corpus.labels)) for peer in peers}
    fastest, own_time = min(times, key=times.__getitem__), seconds(partial(trainer.fit, c))
    tight = scikit.classifier(recipe.penalty, c, "liblinear" if is_l1 else "newton-cg")
    tight.set_params(tol=1e-5 if is_l1 else 1e-8).fit(x, corpus.labels)
    best, ours = objective(tight.coef_[0], tight.intercept_[0]), trainer.model(c, trainer.fit(c))
    own_excess = objective(ours.coefficients, ours.intercept) / best - 1
    peers_excess = objective(fastest.coef_[0], fastest.intercept_[0]) / best - 1
    row(
        f"{name} ({ours.nonzero_count:,} non-zero; at best {np.count_nonzero(tight.coef_):,})",
        f"{own_time:.2f} s, {own_excess:+.4%}",
        f"{times[fastest]:.2f} s, {peers_excess:+.4%}",
        f"{times[fastest] / own_time:.1f}×",
    )


def enlarged(texts: list[str], times: int) -> list[str]:
    """Copy k respells its own third of the rarer words, so the vocabulary keeps growing."""
    word = re.compile(r"[a-z]{4,}")
    rare = [each for each, _ in Counter(word.findall(" ".join(texts))).most_common()[500:]]
    result = list(texts)
    for copy in range(1, times):
        chosen = np.random.default_rng(copy).permutation(rare)[: len(rare) // 3].tolist()
        new = {each: f"{each}x{copy}" for each in chosen}
        result += [" ".join([new.get(piece, piece) for piece in text.split(" ")]) for text in texts]
    return result


def imdb_times(times: int) -> tuple[list[str], Any]:
    reviews = lc.imdb()
    return enlarged(reviews.texts, times) if times > 1 else reviews.texts, np.tile(reviews.labels, times)


def train_ours(penalty: str, c: float, texts: list[str], labels: Any) -> object:
    return lc.train(texts, labels, replace(lc.PAPER, penalty=penalty, c=c)).weights


def train_peers(penalty: str, c: float, texts: list[str], labels: Any) -> object:
    terms, model = scikit.vectoriser(), scikit.classifier(penalty, c, FASTEST[penalty])
    return pd.Series(model.fit(terms.fit_transform(texts), labels).coef_[0], terms.get_feature_names_out())


def first_call(train: Callable[..., object], penalty: str, c: float, times: int = 1) -> Cost:
    return cost_in_new_process(partial(train, penalty, c), partial(imdb_times, times), calls=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chinese", help="a file of labelled Chinese reviews")
    parser.add_argument("--short", help="a file of short labelled English texts")
    options, imdb, fixed = parser.parse_args(), lc.imdb(), replace(lc.PAPER, c=30)
    texts, labels, corpus = imdb.texts, imdb.labels, lc.Corpus(imdb.texts, imdb.labels)

    header("Task", "Ours", "scikit-learn", "Ratio")
    ours = compare("IMDb, L2, c = 30", texts, labels, fixed)
    compare("IMDb, L1, c = 10", texts, labels, replace(fixed, penalty="l1", c=10))
    compare("1,000 IMDb reviews", texts[::25], labels[::25], fixed)
    for name, path in (("Short texts", options.short), ("Chinese texts", options.chinese)):
        if path:
            other = lc.read_reviews(path)
            compare(
                f"{name}, {len(other.texts):,} rows",
                other.texts,
                other.labels,
                fixed,
                path == options.chinese,
            )
    model, terms = lc.train(texts, labels, fixed), scikit.vectoriser()
    rival = scikit.train(terms, texts, labels, "l2", 30)[1]
    for count in (25000, 100):
        times = [
            seconds(lambda score=score, count=count: score(texts[:count]))  # type: ignore[misc]
            for score in (model.predict_proba, lambda some: rival.predict_proba(terms.transform(some)))
        ]
        race(f"Predicting {count:,} reviews", 1000 * times[0], 1000 * times[1], "ms")
    for penalty, c in (("l1", 10), ("l2", 30)):
        small, rivals = (first_call(train, penalty, c) for train in (train_ours, train_peers))
        race(f"IMDb, {penalty.upper()}, first call in a new process", small.seconds, rivals.seconds)
        race("Its peak memory", small.megabytes, rivals.megabytes, "MB")

    header("The solver alone", "Ours", "scikit-learn", "Ratio")
    solvers("L2, c = 30", corpus, fixed)
    solvers("L1, c = 10", corpus, replace(fixed, penalty="l1", c=10))

    header("Check", "Result")
    default, large = seconds(lambda: lc.train(texts, labels).weights), first_call(train_ours, "l2", 30, 10)
    row("The default recipe, which chooses c", f"{default:.2f} s, {default / ours:.2f}× one fixed c")
    growth = (
        f"{large.seconds / small.seconds:.1f}× the time, {large.megabytes / small.megabytes:.1f}× the memory"
    )
    row(f"Ten times the reviews ({large.seconds:.1f} s)", growth)


if __name__ == "__main__":
    main()
