"""The choices that define a text model."""

from dataclasses import dataclass

from logit_core.errors import require_one_of
from logit_core.regression.objective import Penalty

WEIGHTINGS = ("count", "presence", "tfidf", "nb", "nb_ending")
UNSCALED = ("count", "presence")  # the weightings that do not divide by a review's length
PENALTIES = ("l2", "l1")
LONGEST_PHRASE = 4
PHRASE_LENGTHS = {"words": (1, 1), "phrases": (2, 2), "mixed": (1, 2), "three": (1, 3)}


@dataclass(frozen=True)
class Recipe:
    ngrams: int = 2  # the longest phrase, in words
    weighting: str = "tfidf"
    penalty: str = "l2"
    c: float | None = None  # inverse penalty strength; None chooses it on validation rows
    shortest: int = 1  # the shortest phrase: 2 leaves out single words
    drop_stop_words: bool = False
    balanced: bool | None = None  # all classes count alike, whatever their sizes; None: if they are lopsided
    negation: bool = False  # negated words are terms of their own
    cautious: bool = True  # a text of a few words stays near even odds

    def __post_init__(self) -> None:
        require_one_of("ngrams", self.ngrams, tuple(range(1, LONGEST_PHRASE + 1)))
        require_one_of("shortest", self.shortest, tuple(range(1, int(self.ngrams) + 1)))
        require_one_of("weighting", self.weighting, WEIGHTINGS)
        require_one_of("penalty", self.penalty, PENALTIES)
        require_one_of("balanced", self.balanced, (None, False, True))
        for name in ("drop_stop_words", "negation", "cautious"):
            require_one_of(name, getattr(self, name), (False, True))
        if self.c is not None:
            Penalty.from_c(self.penalty, self.c, rows=1)

    @property
    def has_bias(self) -> bool:
        """Classes that count alike start from even odds, if every common word has a weight to help."""
        return not (self.cautious and self.balanced) or self.penalty == "l1" or self.weighting in UNSCALED


DEFAULT_RECIPE = Recipe()
PAPER = Recipe(balanced=False, cautious=False)  # plain TF-IDF, as scikit-learn computes it
MOST_ACCURATE = Recipe(ngrams=4, weighting="nb_ending", negation=True)
