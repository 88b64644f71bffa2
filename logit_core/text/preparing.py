"""What a recipe does to tokens before they are counted. Training, scoring and receipts all come here."""

import numpy as np

from logit_core.arrays import Floats, Mask
from logit_core.text.negation import mark_negation
from logit_core.text.recipe import Recipe
from logit_core.text.splitting import SPLITTER, Splitter
from logit_core.text.tokens import Tokens

ENDING = 45  # tokens: a review gives its verdict in about this many, at its end


def prepare(tokens: Tokens, recipe: Recipe, splitter: Splitter = SPLITTER) -> Tokens:
    prepared = mark_negation(tokens) if recipe.negation else tokens
    if recipe.drop_stop_words:
        return prepared.only(is_kept(tokens, recipe, splitter))
    return prepared


def is_kept(tokens: Tokens, recipe: Recipe, splitter: Splitter) -> Mask:
    if recipe.drop_stop_words:
        return ~tokens.are_in(splitter.stop_words)
    return np.ones(len(tokens.ids), dtype=bool)


def emphasis(tokens: Tokens, recipe: Recipe) -> Floats | None:
    """What a term adds to its count when it ends at each token. None stands for 1 everywhere."""
    if recipe.weighting != "nb_ending":
        return None
    last = np.repeat(tokens.offsets[1:] - 1, np.diff(tokens.offsets))
    left = np.minimum(last - np.arange(len(tokens.ids)), 50 * ENDING)  # so that no count rounds to 0
    return np.exp(-left / ENDING)
