"""Turn the values of a label column into two classes."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial

from logit_core.arrays import Names
from logit_core.errors import InputError
from logit_core.tables import names
from logit_core.text.corpus import SENTIMENT_NAMES

MIDDLE = 99  # in no class: neutral or a middling rating beside two classes, or too rare among many
MOST_VALUES = 30  # that anyone would sort by hand
_SPREADSHEET_ERRORS = ("#n/a", "#null!", "#div/0!", "#value!", "#num!", "#ref!", "#name?")
MISSING = ("", "na", "n/a", "nan", "null", "?", "-", ".", *_SPREADSHEET_ERRORS)


def _sides(*sides: str) -> dict[str, int]:
    return {word: side for side, words in zip((0, 1, MIDDLE), sides, strict=False) for word in words.split()}


_SENTIMENTS = _sides(
    "negative neg bad dislike negatif négatif negativo negativ 差评 负面 消极 负向 差 不满意 差評 負面 消極 "
    "dissatisfied unsatisfied unhappy",
    "positive pos good like positif positivo positiv 好评 正面 积极 正向 好 满意 好評 積極 satisfied happy",
    "neutral neu mixed neutre neutro 中评 中性 中立 一般 中 中評",
) | {"not satisfied": 0, "neither satisfied nor dissatisfied": MIDDLE}
_SWITCHES = _sides("0 false no n f 否 falsch faux nein non", "1 true yes y t 是 wahr vrai ja oui")
_RESULTS = _sides(
    "f - fail failed benign absent 不及格 未通过 良性 阴性",
    "p + pass passed malignant present 及格 通过 恶性 阳性",
)
_NEGATING = re.compile("^(?:not |non-?|un|dis|in|im|不|未|无|非|没有?)")
_SIGNS = _sides("-1", "1", "0")
_STAR_WORDS = {
    word: stars
    for scale in (
        "很差 较差 还行 推荐 力荐",
        "一星 二星 三星 四星 五星",
        "allstar10 allstar20 allstar30 allstar40 allstar50",
    )
    for stars, word in enumerate(scale.split(), start=1)
}
_STRONG, _MILD = "very |extremely |非常", "somewhat |slightly |比较"
_PREFIX = re.compile(f"^(?:__label__|{_STRONG}|{_MILD})")
_NUMBER = re.compile(r"[+-]?\d{1,15}(?:[.,]\d+)?")
_RATING = re.compile(
    r"(?:rated |stars? ?)?(?P<value>\d+(?:[.,]\d+)?) ?(?:stars?|étoiles?|颗?星级?|分)? ?"
    r"(?:(?:/|out of|of|sur|von|de) ?(?P<top>5|10)(?:\.0)?)? ?"
    r"(?:stars?|étoiles?|sternen|estrellas|bubbles|星|分|[-=(:] ?[^\d]{2,20})?"
)

Level = tuple[float, str]  # numbers come first, and then words by the alphabet


@dataclass(frozen=True)
class Sorting:
    kind: str  # "sentiment", "switch", "five", "ten", "pair", "chosen" or "all"
    sides: Mapping[str, int]  # canonical value → its class, or MIDDLE; any other value is a stray
    class_names: Names = SENTIMENT_NAMES
    levels: Mapping[Level, int] = field(default_factory=dict)  # for "all": the same as `sides`, by level

    def values_of(self, side: int) -> list[str]:
        return [value for value, its_side in self.sides.items() if its_side == side]


def canonical(value: object) -> str:
    """One spelling for " POS" and "pos", or for 1, "1.0" and "１"."""
    text = " ".join(unicodedata.normalize("NFKC", str(value)).lower().replace("−", "-").split())
    text = re.sub(r"(?<=[^\W\d])[.。]$", "", text)  # a label typed as a sentence
    return f"{float(text.replace(',', '.')) + 0.0:.15g}" if _NUMBER.fullmatch(text) else text


@dataclass(frozen=True)
class LabelValues:
    name: str
    counts: Counter[str]  # by canonical value, blanks aside
    spellings: dict[str, str]  # how the file usually writes each

    @classmethod
    def tally(cls, name: str, written: Mapping[str, int]) -> "LabelValues":
        counts: Counter[str] = Counter()
        spellings: dict[str, str] = {}
        missing = _missing_among(written)
        for spelling, count in Counter(written).most_common():
            if (value := canonical(spelling)) not in missing:
                counts[value] += count
                spellings.setdefault(value, value if _NUMBER.fullmatch(value) else spelling.strip())
        return cls(name, counts, spellings)

    @property
    def column(self) -> str | None:
        """Its name in the file, if it has one."""
        return None if self.name.startswith("#") else self.name

    def listing(self) -> str:
        shown = [self.spellings[value][:30] for value, _ in self.counts.most_common(12)]
        return ", ".join(shown) + (", …" if len(self.counts) > len(shown) else "")

    def understand(self) -> Sorting | None:
        """The two classes, where the values leave no doubt."""
        if not self.counts:
            return None
        bare = {value: canonical(_PREFIX.sub("", value)) for value in self.counts}
        for kind, table in (("sentiment", _SENTIMENTS), ("switch", _SWITCHES), ("switch", _SIGNS)):
            sides = {value: table[bare[value]] for value in self.counts if bare[value] in table}
            # A rare -1 among 0s and 1s is a stray, but a common one makes 0 the middle.
            if self.covers(sides) and (len(set(sides.values())) > 1 or len(sides) == len(self.counts)):
                return Sorting(
                    kind, sides, self._switch_names(sides) if kind == "switch" else SENTIMENT_NAMES
                )
        return self._ratings(bare) or self._pair()

    def sort(self, negative: list[object] | None = None, positive: list[object] | None = None) -> Sorting:
        """The caller's sides, or else the usual ones; and a question where there are neither."""
        if not self.counts:
            raise InputError("no_rows")
        sorting = (
            self.understand() if negative is None and positive is None else self.choose(negative, positive)
        )
        if sorting is None or [] in (negative, positive):
            raise InputError("which_sides", name=self.name, values=self.listing())
        return sorting

    def levels(self) -> dict[str, Level]:
        """Each value's place among all the classes. Those that mean the same share one; strays have none."""
        usual = self.understand()
        known = usual.sides if usual and usual.kind != "pair" else self.counts
        return {value: _level(value, usual) for value in known}

    def rows_in(self, classes: Iterable[Iterable[str]]) -> int:
        return sum(self.counts[value] for values in classes for value in values)

    def choose(self, negative: Iterable[object] | None, positive: Iterable[object] | None) -> Sorting:
        """The caller's own sides. With one given, the other is its usual opposite, or all the rest."""
        given = [None if side is None else [*map(canonical, side)] for side in (negative, positive)]
        named = [value for side in given for value in side or []]
        for side in filter(None, given):
            if not any(value in self.counts for value in side):
                raise InputError("no_such_label", value=side[0], values=self.listing())
        if both := set(given[0] or []) & set(given[1] or []):
            raise InputError("both_sides", value=min(both))
        usual = self.understand()
        pool = usual.values_of(0) + usual.values_of(1) if usual else list(self.counts)
        rest = [value for value in pool if value not in named]
        chosen = [[v for v in (rest if side is None else side) if v in self.counts] for side in given]
        sides = dict.fromkeys(self.counts, MIDDLE) | {v: side for side in (0, 1) for v in chosen[side]}
        if usual and all(usual.sides.get(v) in (side, MIDDLE) for side in (0, 1) for v in chosen[side]):
            return Sorting("chosen", sides, usual.class_names)
        return Sorting("chosen", sides, (self.name_of(chosen[0]), self.name_of(chosen[1])))

    def covers(self, values: Iterable[str]) -> bool:
        """Is everything else a stray: few in all, and each of them rare?"""
        total, known = self.counts.total(), set(values)
        strays = [count for value, count in self.counts.items() if value not in known]
        return not strays or (
            max(strays) <= max(2, total // 50) and sum(strays) <= max(total / 20, min(total / 5, 5))
        )

    def _switch_names(self, sides: Mapping[str, int]) -> tuple[str, str]:
        """A 1 under "is_spam" or "not_recommended" is not praise."""
        if self.column is None or (
            names.means(self.column, names.SENTIMENT, names.RATING)
            and not names.means(self.column, names.NEGATION)
        ):
            return SENTIMENT_NAMES
        zero, one = (self.name_of([value for value in sides if sides[value] == side]) for side in (0, 1))
        return zero, one

    def _ratings(self, bare: Mapping[str, str]) -> Sorting | None:
        parsed = {value: rating for value in self.counts if (rating := _parse_rating(bare[value]))}
        stated = {top for _, top in parsed.values() if top}
        is_named = names.means(self.column or "", names.RATING)
        for top, low, high in ((5, 2, 4), (10, 4, 7)):
            stars = {value: n for value, (n, _) in parsed.items() if 0 < n <= top or (n == 0 and top == 10)}
            if self.covers(whole := {value: n for value, n in stars.items() if 2 * n % 1 == 0}):
                stars = whole  # a lone 4.1 is an average in a footer
            if not stars or stated - {top} or not self.covers([*stars, "0"] if is_named else stars):
                continue
            has_units = not all(_NUMBER.fullmatch(bare[value]) for value in stars)
            if stated or self._fills_scale(stars, top, is_named or has_units):
                sides = {value: 0 if n <= low else 1 if n >= high else MIDDLE for value, n in stars.items()}
                return Sorting("five" if top == 5 else "ten", sides)
        return None

    def _fills_scale(self, stars: Mapping[str, float], top: int, is_rating: bool) -> bool:
        """Bare numbers could be class numbers or counts, and ratings that stop at 4 could be out of 4."""
        total, levels = self.counts.total(), set(stars.values())
        if sum(self.counts[value] for value, n in stars.items() if n > top / 2) < total / 20:
            return False
        if is_rating:
            return max(levels) > top * (0.6 if total < 50 else 0.8)
        is_other = self.counts["0"] > total / 4 or names.means(self.column or "", names.CATEGORY)
        return not is_other and max(levels) > 0.8 * top and (len(levels) > 2 or levels == {1, top})

    def _pair(self) -> Sorting | None:
        pair = [value for value, _ in self.counts.most_common(2)]
        if not self.covers(pair):
            return None
        # A fixed order, so that two files agree. "Benign" and "not admitted" are class 0.
        pair = sorted(pair, key=partial(_rank, pair))
        class_names = self.name_of(pair[:1]), self.name_of(pair[-1:])
        return Sorting("pair", {value: side for side, value in enumerate(pair)}, class_names)

    def name_of(self, values: list[str]) -> str:
        """A class's name. A bare "0" or "no" says little, so it gets its column's name."""
        name = " / ".join(self.spellings[value] for value in values[:3]) + (" …" if len(values) > 3 else "")
        is_bare = all(value in _SWITCHES or _NUMBER.fullmatch(value) for value in values)
        return f"{self.column} = {name}" if self.column and is_bare else name


def _level(value: str, usual: Sorting | None) -> Level:
    bare = canonical(_PREFIX.sub("", value))
    if usual and usual.kind in ("five", "ten") and (rating := _parse_rating(bare)):
        return rating[0], ""
    if usual and usual.kind in ("sentiment", "switch"):
        strength = 2 if re.match(_STRONG, value) else 0.5 if re.match(_MILD, value) else 1
        return {0: -strength, 1: strength, MIDDLE: 0}[usual.sides[value]], ""
    return (float(value), "") if _NUMBER.fullmatch(value) else (math.inf, value)


def _rank(pair: list[str], value: str) -> tuple[float, bool, float, str]:
    is_negated = names.means(value, names.NEGATION) or (
        _NEGATING.match(value) and _NEGATING.sub("", value) in pair
    )
    outcome = parse_outcome(value) if None not in map(parse_outcome, pair) else None
    return outcome or 0, not is_negated, float(value) if _NUMBER.fullmatch(value) else 0, value


def _missing_among(written: Mapping[str, int]) -> set[str]:
    """Beside "+", "-" is a result. Beside EU and APAC, a common NA is a region."""
    missing, values = set(MISSING), {value.strip() for value in written}
    if "+" in values:
        missing.remove("-")
    codes = [value for value in values if canonical(value) not in MISSING]
    are_codes = all(re.fullmatch("[A-Z]{2,5}", code) and parse_outcome(code) is None for code in codes)
    if (
        are_codes
        and any(len(code) == 2 for code in codes)
        and written.get("NA", 0) >= 0.1 * sum(written.values())
    ):
        missing.remove("na")
    return missing


def parse_outcome(cell: str) -> int | None:
    """The class that a cell names on its own, if any."""
    value = canonical(cell)
    for words in (_SWITCHES, _RESULTS, _SENTIMENTS):
        if words.get(value) in (0, 1):
            return words[value]
    return None


def parse_sentiment(cell: str) -> int | None:
    """Its place in THREE_SENTIMENTS, if a cell is such a word, or −1, 0 or 1."""
    side = (_SIGNS | _SENTIMENTS).get(canonical(cell))
    return None if side is None else (0, MIDDLE, 1).index(side)


def is_label_word(cell: str) -> bool:
    value = canonical(cell)
    return value in _SENTIMENTS or value in ("true", "false", "yes", "no", "-1") or bool(_parse_rating(value))


def _parse_rating(value: str) -> tuple[float, int | None] | None:
    """The number of stars, and the top of the scale if the value says."""
    if value in _STAR_WORDS:
        return _STAR_WORDS[value], 5
    if re.fullmatch("[★⭐\ufe0f]+☆*", value):
        return value.count("★") + value.count("⭐"), None
    if match := _RATING.fullmatch(value):
        return float(match["value"].replace(",", ".")), int(match["top"]) if match["top"] else None
    return None
