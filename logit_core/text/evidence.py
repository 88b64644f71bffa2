"""The reviews behind a term."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logit_core.arrays import Ints, Mask
from logit_core.text.corpus import Corpus
from logit_core.text.model import Model
from logit_core.text.negation import MARK, NEGATOR
from logit_core.text.preparing import prepare
from logit_core.text.tokens import Sentence, Tokens, matching, tokenise

_TERMS_KEPT = 64

# Reviews with such words come last, since the first ones go on a classroom's wall.
_COARSE = r"""(?:^\*$|fuck|shit|bitch|bastard|cunt|whore|slut|porn|erotic|orgas|masturb|incest|molest|pedoph
|hitler|^nazi|holocaust|^kill|murder|^bomb|terroris|racis|condom|套套|民工
|^(?:sex|nud(?:e|it|is)|naked|topless|boob|breast|nipple|penis|vagina|prostit|hooker|stripper|horny|nigg|fag
|retard|suicid|tortur|gor[ey]$|mutilat|decapit|piss|crap|damn|rap(?:e|ing|ist)|(?:ass|arse)(?:es|holes?)?$
|(?:tit|dick|cock|prick|butt|anal|chink|dyke)s?$|suck|tmd$|tm$|sb$|nnd$)
|他妈|妈的|尼玛|你妈|傻逼|傻b|^操$|^艹$|^靠$|^逼$|屁|屎|屌|婊|妓|嫖|淫|色情|做爱|强奸|性爱|裸|贱|王八|混蛋|去死|自杀)"""


@dataclass(frozen=True)
class Example:
    row: int
    label: int
    sentence: Sentence
    marks: list[tuple[int, int]]  # where the term stands in the text


class Evidence:
    def __init__(self, model: Model, corpus: Corpus) -> None:
        self.model, self.corpus = model, corpus
        self._latest: dict[int, Ints] = {}

    def example(self, term: int, row: int) -> Example:
        sentence = tokenise(self.corpus.texts[row], self.model.splitter)
        found = self.model.occurrences(sentence)
        covers = [found.covers[index] for index in np.flatnonzero(found.terms == term)]
        if re.match(MARK, self.model.vocabulary.words_of(term)[0]):  # so the mark begins at the negator
            negators = np.flatnonzero(matching(Tokens.of_one_text(sentence.words).words, NEGATOR))
            covers = [[negators[negators < tokens[0]][-1], *tokens] for tokens in covers]
        marks = [(sentence.spans[tokens[0]][0], sentence.spans[tokens[-1]][1]) for tokens in covers]
        return Example(row, int(self.corpus.labels[row]), sentence, marks)

    def rows_with(self, term: int) -> Ints:
        rows = self._latest.get(term)
        if rows is None:
            rows = self._find_rows(term)
            self._latest = dict([*self._latest.items(), (term, rows)][-_TERMS_KEPT:])
        return rows

    def _find_rows(self, term: int) -> Ints:
        """In a seeded order that mixes the classes as the term does, so that any page is a fair sample."""
        rows = self._tokens.texts_with(self.model.vocabulary.words_of(term))
        rows = np.random.default_rng(0).permutation(rows)
        labels, is_coarse = self.corpus.labels[rows], self._is_coarse[rows]
        places = np.zeros(len(rows))
        for group in np.unique(2 * labels + is_coarse):
            members = 2 * labels + is_coarse == group
            places[members] = (np.arange(members.sum()) + 0.5) / members.sum()
        return rows[np.lexsort((places, is_coarse))]

    @cached_property
    def _tokens(self) -> Tokens:
        return prepare(self.corpus.tokens, self.model.recipe)

    @cached_property
    def _is_coarse(self) -> Mask:
        tokens = self.corpus.tokens
        places = np.flatnonzero(matching(tokens.words, _COARSE.replace("\n", ""))[tokens.ids])
        return (
            np.bincount(np.searchsorted(tokens.offsets, places, side="right") - 1, minlength=len(tokens)) > 0
        )
