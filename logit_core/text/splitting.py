"""What a token is: a word, a number, a punctuation mark, an emoticon or an emoji."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import rjieba
from icu4py.breakers import WordBreaker

from logit_core.text.stop_words import FORMAT_1_STOP_WORDS, STOP_WORDS

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KANA = "\u3005\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
_THAI_AND_NEIGHBOURS = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Lao, Burmese and Khmer
UNSPACED = HAN + _KANA + _THAI_AND_NEIGHBOURS  # the scripts that put no space between words
EMOTICON = r"[:;=]['-]?[()]|[:;]-?[DPp/]|：）|<3|\^_*\^|-_+-"

# Marks where one piece ends in a joined string. It is white space, so no piece can hold it.
END = "\v"

_ACCENTS = "".join(c for c in map(chr, range(0x300, 0x1E00)) if unicodedata.category(c)[0] == "M")
_APOSTROPHES = "'’‘`´ʼ＇"
_JOINERS = "\u200c\u200d"  # inside Persian and Indian words
_INVISIBLE = "\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff"
_SKIN_TONE = "[\U0001f3fb-\U0001f3ff]?\ufe0f?"
_TAG = r"(?i:</?(?:br|p|div|span|b|i|u|em|strong|hr|li|ul) */?>)"
ENTITY = re.compile(r"&#?[a-zA-Z0-9]{1,31};")
_ALL_HAN = re.compile(f"[{HAN}]+")
_GB_2312 = (bytes((row, cell)) for row in range(0xB0, 0xF8) for cell in range(0xA1, 0xFF))  # its Chinese rows
_SIMPLIFIED = "".join(code.decode("gb2312", "ignore") for code in _GB_2312)
_NOT_SIMPLIFIED = re.compile(f"[^{_SIMPLIFIED}\n]")
_WITH_A_DEGREE = re.compile("(很|太(?![阳陽太空平原湖极極子监監后]))(.+?)(了?)")  # 很烂, 太棒了; not 太阳
_PLAIN_FORMS = {**dict.fromkeys(_APOSTROPHES, "'"), "“": '"', "”": '"', "İ": "i", "\ufe0f": ""}
_SPECIAL_FORM = re.compile(f"[{''.join(_PLAIN_FORMS)}]")


@dataclass(frozen=True)
class Splitter:
    """A model keeps the one that it was trained with, or its terms would not be found again."""

    edition: int
    line_break: re.Pattern[str]
    unspaced_run: re.Pattern[str]
    cut: Callable[[list[str]], list[str]]  # puts spaces between the words of each such run
    token: re.Pattern[str]
    stop_words: frozenset[str]
    whole_words: frozenset[str] | None = None  # if given, other Chinese words fall into these

    def readable(self, text: str) -> str:
        """The text as a browser would show it: without line-break tags, with entities spelled out."""
        return unescape(self.line_break.sub(" ", text))

    def split(self, text: str) -> list[str]:
        """The tokens as they are written."""
        return self.token.findall(self.with_spaces(text))

    def with_spaces(self, text: str) -> str:
        parts = self.unspaced_run.split(text)  # every second one is a run
        if len(parts) == 1:
            return text
        runs = self.cut(parts[1::2])
        if self.whole_words is not None:
            runs = [" ".join(_known_pieces(run.split(), self.whole_words)) for run in runs]
        parts[1::2] = runs
        return " ".join(parts)


def _known_pieces(words: list[str], known: frozenset[str]) -> Iterator[str]:
    """From the left, the longest known words: 很難吃 is 很 and 難吃. A single character always counts."""
    for word in words:
        while word:
            length = len(word)
            while length > 1 and word[:length] not in known and _ALL_HAN.fullmatch(word):
                length -= 1
            yield word[:length]
            word = word[length:]


def normalise(tokens: list[str]) -> list[str]:
    """One spelling for Good, GOOD and ｇｏｏｄ."""
    joined = _SPECIAL_FORM.sub(lambda form: _PLAIN_FORMS[form[0]], END.join(tokens))
    return unicodedata.normalize("NFKC", joined).lower().replace(" ", "").split(END) if tokens else []


def unescape(text: str) -> str:
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _cut_simplified_chinese(runs: list[str]) -> list[str]:
    """All in one call, which costs less than a call each. It guesses at no new words: that scored lower."""
    return " ".join(rjieba.cut("\n".join(runs), hmm=False)).split(" \n ")


def _cut_any_script(runs: list[str]) -> list[str]:
    """rjieba is the better on Simplified Chinese, and ICU knows the rest."""
    spaced = _cut_simplified_chinese(runs)
    for place in _not_simplified(runs):
        words = list(WordBreaker(runs[place], "root"))
        if _ALL_HAN.fullmatch(runs[place]):  # what Traditional shares with Simplified must be cut alike
            words = [
                word if _not_simplified([word]) else _cut_simplified_chinese([word])[0] for word in words
            ]
        spaced[place] = " ".join(words)
    return spaced


def _not_simplified(runs: list[str]) -> list[int]:
    """Their places."""
    marked = _NOT_SIMPLIFIED.sub("?", "\n".join(runs))
    return [place for place, run in enumerate(marked.split("\n")) if "?" in run]


def _cut_modifiers_apart(runs: list[str]) -> list[str]:
    return [" ".join(_with_modifiers_apart(run.split())) for run in _cut_any_script(runs)]


def _with_modifiers_apart(cut: list[str]) -> list[str]:
    """The dictionary has 不难, 太贵 and 真不错 as words. They hide what is negated or stressed."""
    words: list[str] = []
    for word in cut:
        last = words[-1] if words else ""
        if len(last) > 1 and last[0] in "不没" and _is_one_word(last[1:] + word):
            words[-1:] = [last[0], last[1:] + word]
        elif parts := _WITH_A_DEGREE.fullmatch(word):
            words += filter(None, parts.groups())
        elif len(word) > 2 and word[0] in "真挺" and _is_one_word(word[1:]):
            words += [word[0], word[1:]]
        else:
            words.append(word)
    return words


def _is_one_word(run: str) -> bool:
    return " " not in _cut_simplified_chinese([run])[0]


def _token_pattern(joiners: str, *more: str) -> re.Pattern[str]:
    word = rf"\w+(?:[{joiners}]\w+|[{_ACCENTS}\u3099\u309a]\w*)*"  # film, don't, café
    flag = "[\U0001f1e6-\U0001f1ff]{2}"
    mark_or_emoji = rf"[^\s{_INVISIBLE}]{_SKIN_TONE}(?:\u200d[^\s\w]{_SKIN_TONE})*"
    return re.compile("|".join([END, word, *more, r"\.\.\.", flag, mark_or_emoji]))


SPLITTER = Splitter(
    edition=2,
    line_break=re.compile(rf"{_TAG}|(?:\\r)?\\n"),
    unspaced_run=re.compile(f"([{UNSPACED}]+)"),
    cut=_cut_any_script,
    token=_token_pattern(_APOSTROPHES + _JOINERS, rf"(?:{EMOTICON})(?![\w/])"),
    stop_words=STOP_WORDS,
)
FORMAT_1_SPLITTER = Splitter(
    edition=1,
    line_break=re.compile(_TAG),
    unspaced_run=re.compile(f"([{HAN}]+)"),
    cut=_cut_simplified_chinese,
    token=_token_pattern(_APOSTROPHES),
    stop_words=FORMAT_1_STOP_WORDS,
)
SENTENCE_SPLITTER = replace(SPLITTER, edition=3, cut=_cut_modifiers_apart)
EDITIONS = {splitter.edition: splitter for splitter in (FORMAT_1_SPLITTER, SPLITTER, SENTENCE_SPLITTER)}
