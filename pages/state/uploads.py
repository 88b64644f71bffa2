"""What each upload box makes of a file."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import logit_core as lc
from logit_core.storage import is_model_file
from logit_core.tables.classes import Sides
from logit_core.tables.columns import Guess, guess_columns, usable_labels
from logit_core.tables.design import Survey, build_design, every_class, first_sides, survey, usual_sides
from logit_core.tables.fitted import FOLDS, Scored, TableFit, fit_design
from logit_core.tables.reviews import COMFORTABLE_BYTES, reviews_from, reviews_like
from logit_core.text.assessment import Test, require_same_classes, score_other_file
from logit_core.text.training import Progress
from pages.state.classroom import (
    check_room,
    is_class_mode,
    make_room,
    run_without_blocking_others,
    upload_limit,
)
from pages.state.jobs import JobCache, as_shown
from pages.state.models import ModelCache, TrainedModel
from pages.state.slot import Attempt, Choices, File, Layout, Slot
from pages.state.visitor import current_visitor

Result = TypeVar("Result")

_MODELS_KEPT = 5  # enough for a comparison of four recipes
_MODELS_KEPT_IN_CLASS = 60  # where many may share a file, and the memory limit drops models too
_QUICK_CELLS = 50_000  # a larger fit waits its turn in the queue

# Identical files share their work, for as long as any of their owners holds it. Names are not shared.
_tables: WeakValueDictionary[tuple[bytes, Layout], lc.Table] = WeakValueDictionary()
_models: WeakValueDictionary[tuple[bytes, Choices], ModelCache] = WeakValueDictionary()


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    source: ModelCache | TrainedModel  # the latter for a saved model
    reviews: lc.Reviews | None = None  # all of them, where the models may learn from a sample


@dataclass(eq=False)
class OwnTable:
    table: lc.Table
    survey: Survey
    outcome: str | None = None
    sides: Sides = ((), ())
    inputs: tuple[str, ...] = ()
    frequency: str | None = None
    _fits: JobCache[TableFit] = field(default_factory=lambda: JobCache(most_kept=1))
    _scores: JobCache[Scored] = field(default_factory=lambda: JobCache(most_kept=1))

    def choose_outcome(self, name: str) -> None:
        self.outcome, self.sides = name, first_sides(self.survey.outcomes[name])
        self._keep_possible_inputs()

    def keep_all_classes(self, is_on: bool) -> None:
        assert self.outcome
        self.sides = (every_class if is_on else usual_sides)(self.survey.outcomes[self.outcome])

    def count_cases(self, is_on: bool) -> None:
        self.frequency = self.survey.frequency if is_on else None
        self._keep_possible_inputs()

    @property
    def possible_inputs(self) -> list[str]:
        return [column for column in self.survey.inputs if column not in (self.outcome, self.frequency)]

    def _keep_possible_inputs(self) -> None:
        possible = self.possible_inputs
        self.inputs = tuple(column for column in self.inputs if column in possible) or tuple(possible[:2])

    def fitted(self, is_penalised: bool) -> TableFit:
        if self.outcome is None:
            raise lc.InputError("which_outcome", names=", ".join(list(self.survey.outcomes)[:12]))
        choices = self.outcome, self.inputs, self.sides, self.frequency

        def work(_: Progress) -> TableFit:
            design = build_design(self.table, *choices)
            make_room(design.x.nbytes)
            return fit_design(design, is_penalised)

        pairs = math.comb(len(self.sides), 2)  # of classes: each adds as much work
        is_quick = len(self.table.cells) * len(self.inputs) * pairs < _QUICK_CELLS and not self.frequency
        return self._fits.get((choices, is_penalised), work, "now" if is_quick else "while_wanted")

    def held_out(self, fitted: TableFit) -> Scored:
        is_quick = FOLDS * fitted.design.x.size * math.comb(len(self.sides), 2) < _QUICK_CELLS
        return self._scores.get(fitted, lambda _: fitted.held_out, "now" if is_quick else "while_wanted")


@dataclass(frozen=True, eq=False)
class SecondFile:
    name: str
    table: lc.Table
    _tests: JobCache[Test] = field(default_factory=lambda: JobCache(most_kept=1))

    def test_of(self, model: lc.Model, models: ModelCache) -> Test:
        def work(_: Progress) -> Test:
            other = reviews_like(self.table, models.reviews())
            return replace(
                score_other_file(model, models.corpus(), other.texts, other.labels, other.class_names),
                skipped=sum(other.skipped.values()),
            )

        return self._tests.get(model, work)


def learn_from(file: File, choices: Choices, recipe: lc.Recipe) -> None:
    def train(table: lc.Table, guess: Guess, progress: Progress) -> Upload:
        sides = (None, None) if choices.classes == "all" else (choices.positive, choices.negative)
        reviews = reviews_from(table, guess, *sides, classes=choices.classes)
        used = reviews.sample() if choices.sampled and reviews.text_bytes > COMFORTABLE_BYTES else reviews
        most_kept = _MODELS_KEPT_IN_CLASS if is_class_mode() else _MODELS_KEPT
        own = ModelCache(lambda: used, most_kept, choices.balanced)
        models = _models.setdefault((file.digest, choices), own)
        progress("tokenising")
        models.corpus()
        check_room(models.size if models is own else 0)
        models.train_now(recipe, progress)
        return Upload(file.name, models, models.reviews() if used is reviews else reviews)

    def load(_: Progress) -> Attempt[Upload]:
        saved = TrainedModel.of(lc.load(file.data, upload_limit()))
        check_room(saved.size)
        return Attempt(file, choices, result=Upload(file.name, saved))

    if file.name.lower().endswith(".logit") or is_model_file(file.data):
        current_visitor().reviews.start(Attempt(file, choices), load)
    else:
        _read_then(train, current_visitor().reviews, file, choices)


def read_own_table(file: File, choices: Choices) -> None:
    def look_over(table: lc.Table, _guess: Guess, _: Progress) -> OwnTable:
        found = survey(table)
        own = OwnTable(table, found, frequency=found.frequency)
        if own.survey.outcome:
            own.choose_outcome(own.survey.outcome)
        return own

    _read_then(look_over, current_visitor().table, file, choices)


def read_second_file(file: File, choices: Choices, models: ModelCache) -> None:
    def check(table: lc.Table, _guess: Guess, _: Progress) -> SecondFile:
        other = reviews_like(table, models.reviews())
        require_same_classes(other.class_names, models.reviews().class_names)
        return SecondFile(file.name, table)

    _read_then(check, current_visitor().test, file, choices)


def read_unlabelled(file: File, choices: Choices) -> None:
    def text_column(table: lc.Table, guess: Guess, _: Progress) -> str:
        if guess.text is None:
            raise lc.InputError("no_text_column", names=", ".join(table.columns))
        return guess.text

    _read_then(text_column, current_visitor().unlabelled, file, choices)


def _read_then(
    use: Callable[[lc.Table, Guess, Progress], Result], slot: Slot[Result], file: File, choices: Choices
) -> None:
    """The table outlives a failure to use it, so that the visitor can put their choices right."""
    asked: Attempt[Result] = Attempt(file, choices)
    for earlier in slot.open_files:
        if earlier.file is file:
            asked = Attempt(file, choices, earlier.table, earlier.read_as, earlier.guess, earlier.usable)

    def work(progress: Progress) -> Attempt[Result]:
        attempt, table = asked, asked.table
        try:
            if table is None or asked.read_as != choices.layout:
                table = _read(file, choices.layout)
            guess = guess_columns(table, choices.text, choices.label)
            attempt = Attempt(file, choices, table, choices.layout, guess, usable_labels(table, guess))
            return replace(attempt, result=use(table, guess, progress))
        except Exception as error:
            return replace(attempt, error=as_shown(error))

    slot.start(asked, work)


def _read(file: File, layout: Layout) -> lc.Table:
    table = _tables.get((file.digest, layout))
    if table is None:
        read = partial(lc.read_table, file.data, **vars(layout), max_bytes=upload_limit())
        table = run_without_blocking_others(read, file.size)
        check_room(table.size)
    return _tables.setdefault((file.digest, layout), table)
