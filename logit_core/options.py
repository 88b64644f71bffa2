"""The command line's options."""

import argparse
from typing import NoReturn

from logit_core.drawing.words import LANGUAGES
from logit_core.tables.reviews import CLASSES
from logit_core.text.recipe import PENALTIES, WEIGHTINGS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {message}\n")


def parser() -> _Parser:
    main = _Parser(prog="python -m logit_core", description="Logistic regression on texts and tables.")
    commands = main.add_subparsers(dest="command", required=True)

    command = commands.add_parser("train", parents=[_reading(), _texts()], help="train a model and score it")
    command.add_argument("file", nargs="?", default="imdb", help="labelled reviews (default: imdb, built in)")
    command.add_argument("--test", metavar="FILE", help="score on this file, not on held-out rows")
    command.add_argument("--save", metavar="MODEL", help="write the model here")
    command.add_argument("--top", type=int, default=10, help="terms to list for each class (up to 200)")

    command = commands.add_parser("predict", parents=[_reading()], help="score new texts; writes CSV")
    command.add_argument("model")
    command.add_argument("file")
    command.add_argument("--text", metavar="COLUMN", help="the text column")
    command.add_argument("--output", "-o", metavar="FILE", help="default: standard output")

    command = commands.add_parser("fit", parents=[_reading(), _tables()], help="print a table's coefficients")
    command.add_argument("file")

    command = commands.add_parser(
        "report", parents=[_reading(), _texts(), _tables()], help="write an HTML report"
    )
    command.add_argument("file", help="labelled reviews, or a table; --text or --outcome says which")
    command.add_argument("--output", "-o", metavar="FILE", default="report.html", help="default: report.html")
    command.add_argument("--sentence", action="append", help="a sentence to explain; repeatable")
    command.add_argument("--lang", choices=LANGUAGES, default="en")
    return main


def _reading() -> _Parser:
    options = _Parser(add_help=False)
    options.add_argument("--encoding", help="such as gb18030")
    options.add_argument("--sheet", help="a workbook's sheet")
    options.add_argument("--header", action=argparse.BooleanOptionalAction, help="whether there is one")
    return options


def _tables() -> _Parser:
    options = _Parser(add_help=False)
    options.add_argument("--outcome", metavar="COLUMN", help="the column to predict")
    options.add_argument(
        "--input", action="append", metavar="COLUMN", help="repeatable (default: all usable)"
    )
    options.add_argument("--penalised", action="store_true", help="a light L2 penalty")
    return options


def _texts() -> _Parser:
    options = _Parser(add_help=False)
    options.add_argument("--text", metavar="COLUMN", help="the text column")
    options.add_argument("--label", metavar="COLUMN", help="the label column")
    options.add_argument(
        "--positive", action="append", metavar="VALUE", help="a label of class 1; repeatable"
    )
    options.add_argument(
        "--negative", action="append", metavar="VALUE", help="a label of class 0; repeatable"
    )
    options.add_argument(
        "--classes",
        choices=CLASSES,
        default="auto",
        help="default: two, if the labels have two natural sides",
    )
    options.add_argument("--most-accurate", action="store_true", help="start from the most accurate recipe")
    options.add_argument("--ngrams", type=int, help="the longest phrase (default: 2)")
    options.add_argument("--shortest", type=int, help="the shortest phrase (default: 1)")
    options.add_argument("--weighting", choices=WEIGHTINGS, help="default: tfidf")
    options.add_argument("--penalty", choices=PENALTIES, help="default: l2")
    options.add_argument("--c", "-c", type=float, help="inverse penalty strength (default: by validation)")
    options.add_argument("--drop-stop-words", action="store_true", default=None)
    either = argparse.BooleanOptionalAction
    options.add_argument("--balanced", action=either, help="weigh all classes alike (default: if lopsided)")
    options.add_argument("--negation", action=either, help="negated words are terms of their own")
    options.add_argument("--cautious", action=either, help="short texts stay near even odds (default: yes)")
    return options
