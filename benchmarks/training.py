"""Beside scikit-learn: python -m benchmarks.training [--chinese FILE] [--short FILE]"""

import argparse
import gc
import re
import statistics
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from typing import Any

import numpy as np
from scipy import sparse

import logit_core as lc
from benchmarks.peers import scikit
from benchmarks.report import header, megabytes, race, row
from logit_core.regression.sigmoid import log_loss
from logit_core.text.training import Trainer

ROUNDS = 3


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


def excess_objective(corpus: lc.Corpus, recipe: lc.Recipe) -> str:
    """Ours against a tightly converged scikit-learn fit of the same matrix."""
    assert recipe.c
    trainer, is_l1 = Trainer(corpus, recipe, corpus.all_rows), recipe.penalty == "l1"
    x = sparse.hstack(trainer.values.blocks).tocsr().astype(float)
    ours = trainer.model(recipe.c, trainer.fit(recipe.c))
    peer = scikit.classifier(recipe.penalty, recipe.c, "liblinear" if is_l1 else "newton-cg")
    peer.set_params(tol=1e-5 if is_l1 else 1e-8).fit(x, corpus.labels)
    values = [
        recipe.c * log_loss(x @ w + b, corpus.labels).sum() + (np.abs(w).sum() if is_l1 else w @ w / 2)
        for w, b in ((ours.coefficients, ours.intercept), (peer.coef_[0], peer.intercept_[0]))
    ]
    counts = f"non-zero {ours.nonzero_count:,} (peer {np.count_nonzero(peer.coef_):,})"
    return f"{values[0] / values[1] - 1:+.4%}; {counts}"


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


def peak_of(is_ours: bool, times: int) -> tuple[float, float, int]:
    """Seconds, peak megabytes above the start (the texts included), and terms. Linux only."""
    before, reviews = megabytes("VmRSS"), lc.imdb()
    texts, labels = (
        enlarged(reviews.texts, times) if times > 1 else reviews.texts,
        np.tile(reviews.labels, times),
    )
    started = time.perf_counter()
    if is_ours:
        count = len(lc.train(texts, labels, replace(lc.PAPER, c=30)).weights)
    else:
        count = (
            scikit.classifier("l2", 30, "newton-cg")
            .fit(scikit.vectoriser().fit_transform(texts), labels)
            .coef_.size
        )
    return time.perf_counter() - started, megabytes("VmHWM") - before, count


def in_fresh_process(is_ours: bool, times: int) -> tuple[float, float, int]:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(peak_of, is_ours, times).result()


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
    small, large, rivals = in_fresh_process(True, 1), in_fresh_process(True, 10), in_fresh_process(False, 1)
    race("IMDb, L2, c = 30, first call in a new process", small[0], rivals[0])
    race("Peak memory on IMDb", small[1], rivals[1], "MB")

    header("Check", "Result")
    row("Objective above the optimum, L2", excess_objective(corpus, fixed))
    row("Objective above the optimum, L1", excess_objective(corpus, lc.Recipe(penalty="l1", c=10)))
    row(
        "The default recipe, which chooses c, against one fixed c",
        f"{seconds(lambda: lc.train(texts, labels).weights) / ours:.2f}× the time",
    )
    growth = f"{large[0] / small[0]:.1f}× the time, {large[1] / small[1]:.1f}× the memory"
    row(f"Ten times the reviews ({large[2]:,} terms, {large[0]:.1f} s)", growth)


if __name__ == "__main__":
    main()
