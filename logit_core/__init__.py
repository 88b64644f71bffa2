"""Logistic regression for tables and for labelled texts. See docs/python.md."""

from logit_core.drawing.words import set_language
from logit_core.errors import InputError
from logit_core.regression.fitting import fit
from logit_core.regression.result import Fit
from logit_core.storage import load
from logit_core.tables.built_in import chinese_reviews, imdb
from logit_core.tables.fitted import TableFit, fit_table
from logit_core.tables.reviews import Reviews, read_reviews
from logit_core.tables.table import Table, read_table
from logit_core.text.assessment import assess
from logit_core.text.classifier import TextClassifier
from logit_core.text.corpus import Corpus
from logit_core.text.explanation import Explanation
from logit_core.text.model import Model
from logit_core.text.recipe import MOST_ACCURATE, PAPER, Recipe
from logit_core.text.sentences.training import sentence_model
from logit_core.text.training import train

__all__ = [
    "MOST_ACCURATE",
    "PAPER",
    "Corpus",
    "Explanation",
    "Fit",
    "InputError",
    "Model",
    "Recipe",
    "Reviews",
    "Table",
    "TableFit",
    "TextClassifier",
    "assess",
    "chinese_reviews",
    "fit",
    "fit_table",
    "imdb",
    "load",
    "read_reviews",
    "read_table",
    "sentence_model",
    "set_language",
    "train",
]
