"""The command line: `python -m logit_core` with train, predict, fit or report."""

import argparse
import io
import math
import os
import sys
from dataclasses import fields
from pathlib import Path
from typing import TextIO

import numpy as np

import logit_core as lc
from logit_core.arrays import Ints
from logit_core.drawing.words import speaking
from logit_core.files import write_safely
from logit_core.options import parser
from logit_core.tables.columns import guess_columns, holds_texts, propose_text
from logit_core.tables.export import predictions_csv
from logit_core.tables.reviews import reviews_from, reviews_like
from logit_core.text.assessment import Test, score_other_file
from logit_core.text.recipe import DEFAULT_RECIPE
from logit_core.text.selection import select


def train(options: argparse.Namespace) -> None:
    _protect(options.save, options.file, options.test)
    recipe = _recipe(options)
    reviews = lc.imdb() if options.file == "imdb" else _reviews(_table(options), options)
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
    table = _table(options)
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


def fit(options: argparse.Namespace) -> None:
    table = _table(options)
    fitted = _fitted(table, options)
    design, model = fitted.design, fitted.model
    _progress("")
    sizes = zip(design.class_names, np.bincount(design.y), strict=True)
    print(f"Used {len(design.y):,} cases: " + ", ".join(f"{name} ({size:,})" for name, size in sizes))
    _print_rows("Repaired", table.repairs, sys.stdout)
    _print_rows("Left out", {f"no usable {name}": rows for name, rows in design.missing.items()}, sys.stdout)
    if model.status != "converged":
        raise lc.InputError("no_best_fit", names=", ".join(fitted.names))
    print(f"Odds are against {design.class_names[0]}")
    if references := {entry.column: entry.reference for entry in design.inputs if entry.reference}:
        print("Reference levels: " + ", ".join(f"{name} = {level}" for name, level in references.items()))
    print(fitted.summary().to_string(float_format="{:.4g}".format, na_rep="-"))
    aic = "" if fitted.is_penalised else f", AIC {model.aic:.2f}"
    print(f"Log-likelihood {model.log_likelihood:.2f}{aic}, McFadden's R² {model.pseudo_r_squared:.3f}")


def report(options: argparse.Namespace) -> None:
    from logit_core.handing_in import report as writer  # the other commands need not wait for its fonts

    _protect(options.output, options.file)
    if Path(options.output).suffix.lower() not in (".html", ".htm"):
        raise lc.InputError("file_access", path=options.output, reason="a report's name ends in .html")
    name, table = Path(options.file).name, _table(options)
    with speaking(lambda: options.lang):
        if options.outcome or options.input or not (options.text or holds_texts(table)):
            _refuse(
                options, [*vars(DEFAULT_RECIPE), "most_accurate", "label", "positive", "negative", "sentence"]
            )
            html = writer.of_table(name, table, _fitted(table, options))
        else:
            _refuse(options, ["penalised"])
            recipe, reviews = _recipe(options), _reviews(table, options)
            assessment = lc.assess(
                lc.Corpus(reviews.texts, reviews.labels, reviews.class_names), recipe, _progress
            )
            html = writer.of_reviews(name, reviews, assessment, options.sentence or ())
    write_safely(options.output, [html.encode(errors="replace")])
    _progress("")
    print(f"Wrote {options.output}")


def _refuse(options: argparse.Namespace, names: list[str]) -> None:
    """Or the report would quietly be of another model than was asked for."""
    for name in names:
        if getattr(options, name):
            raise lc.InputError("not_for_this_file", option=f"--{name.replace('_', '-')}")


def _recipe(options: argparse.Namespace) -> lc.Recipe:
    base = lc.MOST_ACCURATE if options.most_accurate else DEFAULT_RECIPE
    given = {field.name: getattr(options, field.name, None) for field in fields(lc.Recipe)}
    return lc.Recipe(**vars(base) | {name: value for name, value in given.items() if value is not None})


def _table(options: argparse.Namespace) -> lc.Table:
    _progress("reading")
    return lc.read_table(options.file, encoding=options.encoding, sheet=options.sheet, header=options.header)


def _reviews(table: lc.Table, options: argparse.Namespace) -> lc.Reviews:
    guess = guess_columns(table, options.text, options.label)
    return reviews_from(table, guess, options.positive, options.negative, options.classes)


def _fitted(table: lc.Table, options: argparse.Namespace) -> lc.TableFit:
    _progress("fitting")
    return lc.fit_table(table, options.outcome, options.input, penalised=options.penalised)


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


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack Chinese
    options = parser().parse_args(arguments)
    try:
        {"train": train, "predict": predict, "fit": fit, "report": report}[options.command](options)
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
