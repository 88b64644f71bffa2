"""In "not good", the word "good" is another word than usual: "(not) good", with a weight of its own."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logit_core.arrays import Mask
from logit_core.text.splitting import HAN
from logit_core.text.tokens import Tokens, matching

REACH = 5  # words
MARK = r"^\(not\) |^\(不\)"  # no token holds a letter and a bracket, so a marked word is never a plain one

_NEGATORS = """
not no never cannot without hardly barely nothing neither nor none nobody .*n't
dont didnt doesnt isnt wasnt cant wont couldnt wouldnt
不 没 没有 不是 不太 不会 不够 不能 不要 别 无 未 并非 不怎么 不算 不再 不用 不想 没什么 没啥 不大
算不上 谈不上 无法 没法 未能 不曾 未曾 不必 不至于 不见得 说不上
沒 沒有 不會 不夠 無 無法 別 不怎麼 沒什麼
"""
_FIRMLY = "从 从来 并 绝 决 毫 永 再也 也 尚 從 從來 並 絕 決"  # the dictionary has 从没 and 绝不会 as words
# 这么 ends the reach too: 没见过这么差的 is a complaint.
_TURNS = "but however although though yet 但 但是 不过 可是 就是 只是 而且 这么 如此 這麼"
NEGATOR = f"^(?:{'|'.join(_FIRMLY.split())})?(?:{'|'.join(_NEGATORS.split())})$"
_ENDS_A_CLAUSE = rf"^(?:{'|'.join(_TURNS.split())}|[^\pL\pN'-].*)$"


def is_negated(tokens: Tokens) -> Mask:
    """For each token: does it follow a negator closely, within one clause of one text?"""
    negates = matching(tokens.words, NEGATOR)[tokens.ids]
    interrupts = negates | matching(tokens.words, _ENDS_A_CLAUSE)[tokens.ids]
    interrupts[tokens.offsets[tokens.offsets < len(tokens.ids)]] = True
    negated = np.zeros(len(tokens.ids), dtype=bool)
    interrupts = np.append(interrupts, True)
    places = np.flatnonzero(negates)
    for _ in range(REACH):
        places = places[~interrupts[places + 1]] + 1
        negated[places] = True
    return negated


def mark_negation(tokens: Tokens) -> Tokens:
    """The list of words doubles: the negated twin of word i is word i + len(words)."""
    marks = pc.if_else(matching(tokens.words, f"^[{HAN}]"), "(不)", "(not) ")
    twins = pc.binary_join_element_wise(marks, tokens.words, "")
    ids = tokens.ids + is_negated(tokens) * np.int32(len(tokens.words))
    return Tokens(pa.concat_arrays([tokens.words, twins]), ids, tokens.offsets)
