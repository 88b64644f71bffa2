"""A text model in scikit-learn's clothes, for its pipelines and searches. It does not need scikit-learn."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logit_core.arrays import Floats, as_classes
from logit_core.errors import InputError, require_one_of
from logit_core.regression.softmax import for_each_class, softmax
from logit_core.text.model import Model
from logit_core.text.recipe import Recipe
from logit_core.text.tokens import as_texts
from logit_core.text.training import train


@dataclass(eq=False)
class TextClassifier:
    """Its parameters are a Recipe's. As scikit-learn expects, they are checked only by `fit`."""

    ngrams: int = Recipe.ngrams
    weighting: str = Recipe.weighting
    penalty: str = Recipe.penalty
    c: float | None = Recipe.c
    shortest: int = Recipe.shortest
    drop_stop_words: bool = Recipe.drop_stop_words
    balanced: bool | None = Recipe.balanced
    negation: bool = Recipe.negation
    cautious: bool = Recipe.cautious

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **parameters: Any) -> Self:
        for name, value in parameters.items():
            require_one_of("A parameter", name, tuple(self.get_params()))
            setattr(self, name, value)
        return self

    def fit(self, texts: Sequence[str], y: ArrayLike) -> Self:
        texts = as_texts(texts)
        labels, classes = as_classes(y, len(texts))
        # In scikit-learn's order and the labels' own type, which its scorers rely on.
        self.classes_, labels = np.unique(np.asarray(y).ravel(), return_inverse=True)
        names = None if classes == (0, 1) else [str(label) for label in self.classes_]
        self.model_ = train(texts, labels, Recipe(**self.get_params()), names)
        return self

    def decision_function(self, texts: Sequence[str]) -> Floats:
        return self._model.scores(texts)

    def predict_proba(self, texts: Sequence[str]) -> Floats:
        """A column for each of `classes_`, also where there are two."""
        return softmax(for_each_class(self._model.scores(texts)))

    def predict(self, texts: Sequence[str]) -> NDArray[Any]:
        called = self._model.predict(texts)
        return self.classes_[called]

    def score(self, texts: Sequence[str], y: ArrayLike) -> float:
        """The accuracy."""
        return float(np.mean(self.predict(texts) == np.ravel(y)))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags  # only scikit-learn asks

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(one_d_array=True, two_d_array=False, string=True),
        )

    @property
    def _model(self) -> Model:
        if not hasattr(self, "model_"):
            raise InputError("not_fitted")
        return self.model_
