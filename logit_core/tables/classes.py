"""Keep all the classes of a label column: one for each level of sentiment, number of stars or category."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from logit_core.arrays import Names, require_few_classes
from logit_core.errors import InputError
from logit_core.tables.labels import MIDDLE, MOST_VALUES, LabelValues, Level, Sorting, canonical
from logit_core.text.corpus import SENTIMENT_NAMES, THREE_SENTIMENTS

FEWEST_REVIEWS = 5  # in a class; fewer cannot be scored

Sides = tuple[tuple[str, ...], ...]  # the values of class 0, of class 1, and of any others


def all_classes(values: LabelValues, fewest: int = FEWEST_REVIEWS) -> Sorting:
    """Levels with fewer rows are left out. Two classes stay as they usually are."""
    usual, levels = values.understand(), values.levels()
    sizes: Counter[Level] = Counter()
    for value, level in levels.items():
        sizes[level] += values.counts[value]
    kept = sorted(level for level in sizes if sizes[level] >= fewest)
    if len(kept) < 2 or sum(sizes[level] for level in kept) < 0.8 * sizes.total():
        kept = sorted(sizes)  # where rare values are the rule, they are no slips
    require_few_classes(len(kept))

    classes = dict.fromkeys(sizes, MIDDLE) | {level: label for label, level in enumerate(kept)}
    sides = {value: classes[level] for value, level in levels.items()}
    if (
        usual
        and len(kept) == 2
        and {usual.sides.get(value) for value in sides if sides[value] != MIDDLE} == {0, 1}
    ):
        return usual
    if usual and usual.class_names == SENTIMENT_NAMES and kept == [(-1, ""), (0, ""), (1, "")]:
        return Sorting("all", sides, THREE_SENTIMENTS, classes)
    return Sorting("all", sides, _names(values, sides, len(kept)), classes)


def many_classes(values: LabelValues, fewest: int = FEWEST_REVIEWS) -> Sides:
    """Empty unless they are more than two, and no more than a model may have."""
    if len(values.counts) > MOST_VALUES:
        return ()
    try:
        sorting = all_classes(values, fewest)
    except InputError:
        return ()
    count = len(sorting.class_names)
    return tuple(tuple(sorting.values_of(label)) for label in range(count)) if count > 2 else ()


def named_sides(values: LabelValues, classes: Sequence[Sequence[object]]) -> Sides:
    """The caller's own, each a value or a list of them."""
    require_few_classes(len(classes))
    lists = [side if isinstance(side, list | tuple) else [side] for side in classes]
    sides = tuple(tuple(map(canonical, side)) for side in lists)
    if len(sides) < 2:
        raise InputError("one_class")
    for value, count in Counter(value for side in sides for value in side).items():
        if value not in values.counts:
            raise InputError("no_such_label", value=value, values=values.listing())
        if count > 1:
            raise InputError("both_sides", value=value)
    return sides


def lacks_two_sides(values: LabelValues) -> bool:
    """Such a column keeps all its classes, unless the user says otherwise."""
    return values.understand() is None and bool(many_classes(values))


def sorted_like(values: LabelValues, first: Sorting) -> Sorting:
    """For a second file, which may spell the same classes in another way."""
    sides = {value: first.levels[level] for value, level in values.levels().items() if level in first.levels}
    sides |= {value: first.sides[value] for value in values.counts if value in first.sides}
    if not values.covers(sides):
        raise InputError("other_classes", given=values.listing(), expected=", ".join(first.class_names))
    return replace(first, sides=sides)


def _names(values: LabelValues, sides: dict[str, int], count: int) -> Names:
    """Each class's commonest spelling. Bare numbers get their column's name."""
    commonest = [
        next(value for value, _ in values.counts.most_common() if sides.get(value) == label)
        for label in range(count)
    ]
    spelled = tuple(values.spellings[value] for value in commonest)
    if any(character.isalpha() for character in "".join(spelled)):
        return spelled
    return tuple(values.name_of([value]) for value in commonest)
