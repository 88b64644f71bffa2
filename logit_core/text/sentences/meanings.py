"""People have rated English words, not Chinese ones. A dictionary carries the ratings across."""

import re

import numpy as np

from logit_core.tables import built_in
from logit_core.text.model import Model

_LATER_SENSE = 0.7  # each sense counts this much of the one before it
_STRONGEST = 4  # as on the raters' scale
_FAINT = 0.3


def rate_by_meaning(english: Model) -> dict[str, float]:
    """Each Chinese word, with the mean score of its English senses: 好吃 is "tasty" and "delicious"."""
    dictionary = built_in.chinese_dictionary()
    senses = [_senses(meaning) for meaning in dictionary.values()]
    texts = [sense for of_word in senses for sense in of_word]
    word = np.repeat(np.arange(len(senses)), [len(of_word) for of_word in senses])
    place = np.arange(len(word)) - np.searchsorted(word, word)

    lengths = np.array([text.count(" ") + 1 for text in texts])
    scores = np.clip(english.scores(texts) / np.sqrt(lengths), -_STRONGEST, _STRONGEST)
    shares = _LATER_SENSE**place
    means = np.bincount(word, shares * scores, len(senses)) / np.bincount(word, shares, len(senses))
    means[np.abs(means) < _FAINT] = 0
    return dict(zip(dictionary, means.tolist(), strict=True))


def _senses(meaning: str) -> list[str]:
    """Without remarks in brackets, or pointers to other entries, which have pinyin in square ones."""
    parts = re.split("[/;]", re.sub(r"\([^)]*\)", "", meaning))
    return [part.strip().removeprefix("to ") for part in parts if part.strip() and "[" not in part] or [""]
