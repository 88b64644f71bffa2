"""The command line: `python -m logit_core train FILE` and `python -m logit_core predict MODEL FILE`."""

import argparse
import io
import math
import os
import sys
from dataclasses import fields
from pathlib import Path
from typing import NoReturn, TextIO

import logit_core as lc
from logit_core.arrays import Ints
from logit_core.files import write_safely
from logit_core.tables.columns import propose_text
from logit_core.tables.export import predictions_csv
from logit_core.tables.reviews import CLASSES, reviews_like
from logit_core.text.assessment import Test, score_other_file
from logit_core.text.recipe import DEFAULT_RECIPE, PENALTIES, WEIGHTINGS
from logit_core.text.selection import select


def train(options: argparse.Namespace) -> None:
    base = lc.MOST_ACCURATE if options.most_accurate else DEFAULT_RECIPE
    given = {field.name: getattr(options, field.name, None) for field in fields(lc.Recipe)}
    recipe = lc.Recipe(**vars(base) | {name: value for name, value in given.items() if value is not None})
    _protect(options.save, options.file, options.test)
    _progress("reading")
    choices = options.text, options.label, options.positive, options.negative
    layout = {"encoding": options.encoding, "sheet": options.sheet, "header": options.header}
    if options.file == "imdb":
        reviews = lc.imdb()
    else:
        reviews = lc.read_reviews(options.file, *choices, classes=options.classes, **layout)
    other = reviews_like(lc.read_table(options.test), reviews) if options.test else None

    corpus = lc.Corpus(reviews.texts, reviews.labels, reviews.class_names)
    assessment = lc.assess(corpus, recipe, _progress)
    model, test = assessment.model, assessment.test
    if other:
        test = score_other_file(model, corpus, other.texts, other.labels, other.class_names)
    _progress("")

    _print_audit(reviews)
    print(
        f"Model: {model.term_count:,} terms, {model.nonzero_count:,} non-zero weights, c = {model.recipe.c:g}"
    )
    if model.recipe.balanced:
        print("The classes were given equal weight, so P is as if they were equally common")
    _print_scores(test, "reviews of the test file" if other else "held-out reviews (then refitted on all)")
    if other:
        _print_rows("  skipped there:", other.skipped_rows, sys.stdout)
    for name, terms in zip(model.class_names[::-1], select(model).by_class[::-1], strict=True):
        print(f"Top {name}: " + ", ".join(f"{term} {weight:+.2f}" for term, weight in terms[: options.top]))
    if options.save:
        model.save(options.save)
        print(f"Saved {options.save}")


def predict(options: argparse.Namespace) -> None:
    _protect(options.output, options.file, options.model)
    _progress("reading")
    model = lc.load(options.model)
    table = lc.read_table(options.file, encoding=options.encoding, sheet=options.sheet, header=options.header)
    text = table.column(options.text) if options.text else propose_text(table)
    _progress("")
    _print_rows("Repaired", table.repairs, sys.stderr)
    parts = predictions_csv(model, table, text)
    if options.output:
        _progress("scoring")
        write_safely(options.output, parts)
        _progress("")
    else:
        sys.stdout.buffer.writelines(parts)


def _print_audit(reviews: lc.Reviews) -> None:
    print(f"Read {reviews.rows_in_file:,} rows; text “{reviews.text_column}”, label “{reviews.label_column}”")
    sizes = zip(reviews.class_sizes, reviews.class_names, strict=True)
    print(f"Used {len(reviews.texts):,}: " + ", ".join(f"{name} ({size:,})" for size, name in sizes))
    _print_rows("Repaired", reviews.repairs, sys.stdout)
    _print_rows("Skipped", reviews.skipped_rows, sys.stdout)
    print("Repeated texts: {:,}; with different labels: {:,}".format(*reviews.repeats))


def _print_rows(verb: str, rows_by_reason: dict[str, Ints], output: TextIO) -> None:
    for reason, rows in rows_by_reason.items():
        more = " …" if len(rows) > 8 else ""
        print(f"{verb} {len(rows):,} ({reason}): rows {', '.join(map(str, rows[:8]))}{more}", file=output)


def _print_scores(test: Test, source: str) -> None:
    cells = test.predictions.confusion()
    low, high = cells.accuracy_interval
    print(f"Accuracy {cells.accuracy:.2%} (95%: {low:.1%} to {high:.1%}) on {cells.total:,} {source}")
    if test.copies_left_out:
        print(f"  left out as copies of training reviews: {test.copies_left_out:,}")
    print(f"  always guessing the largest class {cells.baseline:.2%}, balanced {cells.balanced_accuracy:.2%}")
    if not test.model.has_many_classes:
        print(f"  precision {cells.precision:.2%}, recall {cells.recall:.2%}, AUC {test.predictions.auc:.3f}")
        return
    for label, name in enumerate(test.model.class_names):
        shares = cells.precisions[label], cells.recalls[label], cells.f1_scores[label]
        precision, recall, f1 = ("none" if math.isnan(share) else f"{share:.2%}" for share in shares)
        called = zip(test.model.class_names, cells.counts[label], strict=True)
        print(f"  {name}: precision {precision}, recall {recall}, F1 {f1}; called", end=" ")
        print(", ".join(f"{other} ({count:,})" for other, count in called))


def _protect(output: str | None, *inputs: str | None) -> None:
    """Before the work, so that none is wasted."""
    if output and (Path(output).is_dir() or not Path(output).parent.is_dir()):
        raise lc.InputError("file_access", path=output, reason="that is not a file in an existing folder")
    if output and any(path and Path(path).resolve() == Path(output).resolve() for path in inputs):
        raise lc.InputError("file_access", path=output, reason="writing there would replace an input")


def _progress(stage: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{stage and stage + '…':<12}", end="\r", file=sys.stderr, flush=True)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {message}\n")


def _parser() -> argparse.ArgumentParser:
    reading = _Parser(add_help=False)
    reading.add_argument("--text", metavar="COLUMN", help="the text column")
    reading.add_argument("--encoding", help="such as gb18030")
    reading.add_argument("--sheet", help="a workbook's sheet")
    reading.add_argument("--header", action=argparse.BooleanOptionalAction, help="whether there is one")
    parser = _Parser(prog="python -m logit_core", description="Logistic regression on labelled texts.")
    commands = parser.add_subparsers(required=True, metavar="{train,predict}")

    command = commands.add_parser("train", parents=[reading], help="train a model and score it")
    command.set_defaults(run=train)
    command.add_argument("file", nargs="?", default="imdb", help="labelled reviews (default: imdb, built in)")
    command.add_argument("--label", metavar="COLUMN", help="the label column")
    command.add_argument(
        "--positive", action="append", metavar="VALUE", help="a label of class 1; repeatable"
    )
    command.add_argument(
        "--negative", action="append", metavar="VALUE", help="a label of class 0; repeatable"
    )
    command.add_argument(
        "--classes",
        choices=CLASSES,
        default="auto",
        help="default: two, if the labels have two natural sides",
    )
    command.add_argument("--most-accurate", action="store_true", help="start from the most accurate recipe")
    command.add_argument("--ngrams", type=int, help="the longest phrase (default: 2)")
    command.add_argument("--shortest", type=int, help="the shortest phrase (default: 1)")
    command.add_argument("--weighting", choices=WEIGHTINGS, help="default: tfidf")
    command.add_argument("--penalty", choices=PENALTIES, help="default: l2")
    command.add_argument("--c", "-c", type=float, help="inverse penalty strength (default: by validation)")
    command.add_argument("--drop-stop-words", action="store_true", default=None)
    either = argparse.BooleanOptionalAction
    command.add_argument("--balanced", action=either, help="weigh all classes alike (default: if lopsided)")
    command.add_argument("--negation", action=either, help="negated words are terms of their own")
    command.add_argument("--cautious", action=either, help="short texts stay near even odds (default: yes)")
    command.add_argument("--test", metavar="FILE", help="score on this file, not on held-out rows")
    command.add_argument("--save", metavar="MODEL", help="write the model here")
    command.add_argument("--top", type=int, default=10, help="terms to list for each class (up to 200)")

    command = commands.add_parser("predict", parents=[reading], help="score new texts; writes CSV")
    command.set_defaults(run=predict)
    command.add_argument("model")
    command.add_argument("file")
    command.add_argument("--output", "-o", metavar="FILE", help="default: standard output")
    return parser


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack Chinese
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
        sys.stdout.flush()
    except lc.InputError as error:
        _progress("")
        print("error:", *str(error).split(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # only standard output is left to fail
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # a reader such as `head` has just seen enough
            print(f"error: Cannot write the output: {error.strerror}.", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
