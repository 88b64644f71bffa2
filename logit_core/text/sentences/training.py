"""Models for what a class calls out. They learn from reviews: z = Σ count × weight, with no bias."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from scipy import sparse

from logit_core.arrays import Floats, Ints
from logit_core.errors import require_one_of
from logit_core.regression.objective import Objective, Penalty
from logit_core.regression.solvers.newton_cg import newton_cg
from logit_core.tables import built_in
from logit_core.tables.reviews import Reviews
from logit_core.text.balance import row_shares
from logit_core.text.corpus import Corpus
from logit_core.text.model import Model
from logit_core.text.negation import MARK
from logit_core.text.recipe import Recipe
from logit_core.text.sentences.meanings import rate_by_meaning
from logit_core.text.sentences.prior import Expectations, Prior, make_prior
from logit_core.text.sentences.terms import find_terms
from logit_core.text.splitting import HAN, SENTENCE_SPLITTER
from logit_core.text.tokens import tokenise_all


@dataclass(frozen=True)
class Language:
    reviews: Callable[[], Reviews]
    ratings: Callable[[], dict[str, float]]
    expectations: Expectations
    fewest_for_a_pair: int  # reviews
    sentence: int  # terms in one. A review of four times as many is divided by √4: it repeats itself
    c: float
    sharpness: float  # what a class calls out is plainer than a review, so all weights grow by this factor


# The numbers were chosen on one half of each scored file; see benchmarks/sentences.py.
LANGUAGES = {
    "en": Language(
        built_in.english_reviews,
        built_in.word_ratings,
        Expectations(
            rating=0.5,
            lean=0.5,
            excess=0,
            doubt=0.8,
            negator=-0.7,
            tie=-0.5,
            turn=0.6,
            common=250,
            plain=0.7,
            twin=0.5,
            pair=0.7,
        ),
        fewest_for_a_pair=8,
        sentence=20,
        c=0.2,
        sharpness=1.7,
    ),
    "zh": Language(
        built_in.chinese_reviews,
        lambda: rate_by_meaning(sentence_model("en")),
        Expectations(
            rating=0.5,
            lean=0.75,
            excess=1.3,
            doubt=0,
            negator=-0.3,
            tie=-0.6,
            turn=0.5,
            common=200,
            plain=0.6,
            twin=0.7,
            pair=0.7,
        ),
        fewest_for_a_pair=2,
        sentence=10,
        c=0.15,
        sharpness=1.0,
    ),
}


def language_of(text: str, otherwise: str) -> str:
    """By script: a Chinese character counts as much as a word in Latin letters."""
    chinese, english = len(re.findall(f"[{HAN}]", text)), len(re.findall("[A-Za-z]+", text))
    if not chinese and not english:
        return otherwise
    return "zh" if chinese >= english else "en"


def rating_of(term: str) -> tuple[str, float] | None:
    """The word and what people rated it, for an English word or its negated twin."""
    word, ratings = re.sub(MARK, "", term), built_in.word_ratings()
    return (word, ratings[word]) if word in ratings and " " not in word else None


def sentence_model(language: str = "en") -> Model:
    """Trained on the first call, which takes a few seconds."""
    require_one_of("language", language, tuple(LANGUAGES))
    return _trained(language)


def sentence_corpus(language: str) -> Corpus:
    reviews = LANGUAGES[language].reviews()
    return Corpus(reviews.texts, reviews.labels, tokens=tokenise_all(reviews.texts, SENTENCE_SPLITTER))


@cache
def _trained(language: str) -> Model:
    return train_on(sentence_corpus(language), LANGUAGES[language])


def train_on(corpus: Corpus, language: Language) -> Model:
    ratings = _of_single_words(language.ratings())
    terms = find_terms(corpus, ratings, language.fewest_for_a_pair)
    prior, known = make_prior(terms, ratings, language.expectations), terms.weighting.known
    presence = terms.counts.astype(bool).astype(np.float32).tocsr()
    lengths = np.sqrt(np.maximum(1, presence @ known / language.sentence))
    presence.data /= np.repeat(lengths, np.diff(presence.indptr))
    weights = language.sharpness * _fit(presence, corpus.labels, prior, language.c)

    recipe = Recipe(weighting="count", c=language.c, balanced=True, negation=True, cautious=False)
    splitter = replace(SENTENCE_SPLITTER, whole_words=terms.vocabulary.single_words(known))
    return Model(recipe, terms.vocabulary, terms.weighting, weights + 0.0, 0.0, splitter=splitter)


def _of_single_words(ratings: dict[str, float]) -> dict[str, float]:
    """An entry that is cut in two, such as "fed up" or 不差, would never be found in a text."""
    cuts = SENTENCE_SPLITTER.with_spaces("\n".join(ratings)).split("\n")
    return {word: ratings[word] for word, cut in zip(ratings, cuts, strict=True) if len(cut.split()) == 1}


def _fit(values: sparse.csr_array, labels: Ints, prior: Prior, c: float) -> Floats:
    """z = values · (centre + parts · v): a logistic regression in v, whose scores start from the centre's."""
    x = values @ prior.parts.astype(np.float32)
    shares = row_shares(labels, np.ones(len(labels), dtype=bool), balanced=True)
    penalty = Penalty.from_c("l2", c, len(labels))
    objective = Objective(x, labels, shares, penalty, has_intercept=False, offsets=values @ prior.centre)
    point = newton_cg(objective, objective.zeros(), shares @ x**2, tolerance=1e-4)
    return prior.centre + prior.parts @ point.theta[1:]
