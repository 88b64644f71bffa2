"""The one error for bad input. Its code lets the app say the same thing in another language."""

MESSAGES = {
    # Numbers and recipes
    "not_numbers": "Every input must be a finite number, with none missing.",
    "missing_cells": "“{name}” has no value in {count:,} rows. Fill them in, or leave those rows out.",
    "unseen_level": "The model never saw “{level}” in “{name}”.",
    "no_such_term": "The model has no term “{term}”.",
    "not_fitted": "Call fit first.",
    "cannot_plot": "One or two inputs can be plotted, and this model has {found}.",
    "labels_not_binary": "The labels must be 0 and 1, or for more classes 0, 1, 2, … with none skipped.",
    "bad_labels": "Every label must be a word or a whole number, with none missing.",
    "too_many_classes": "There are {found:,} different labels. A model may have up to {limit} classes.",
    "empty_class": "No usable row is labelled “{name}”. A model needs examples of every class.",
    "too_few_cases": "Held-out scores need at least {needed} cases of each class, and one has {found}.",
    "two_classes_only": "{name} is for two classes, and this model has {found}.",
    "length_mismatch": "There are {rows:,} rows but {labels:,} labels.",
    "other_order": "x and y have the same rows in another order. Take both from one sorted DataFrame.",
    "wrong_type": "{name} takes {wanted}, and was given a {given}.",
    "column_mismatch": "The model has {expected} inputs, but the rows have {given}.",
    "bad_option": "{name} cannot be {value}. It takes: {allowed}.",
    "not_texts": "The reviews must be a list of strings, with none missing.",
    "no_rows": "There are no usable rows.",
    "one_class": "All usable rows belong to one class. A model needs examples of both.",
    "too_few": "Too few reviews: each class needs at least {needed} different ones, and one has {found}.",
    "no_terms": "The texts hold no usable terms, so there is nothing to learn from.",
    "toy_too_long": "The toy corpus may hold up to {limit:,} characters. Upload larger data as a file.",
    "out_of_range": "That value is out of range: it has to lie between {low} and {high}.",
    "certain": "P has to lie between 0 and 1, and reaches neither: no score z is large enough to be certain.",
    "no_odds": "Odds are always above 0, because they are P / (1 − P), and both parts are positive.",
    "table_full": "Nothing was changed: a typed table holds up to {rows} rows and {characters:,} characters.",
    "plane_full": "No more points were added: the plane holds up to {limit}.",
    "which_columns": "Nothing was pasted: which two of these {count} columns do you mean? Copy just those.",
    # Files
    "file_access": "Cannot use {path}: {reason}.",
    "empty_file": "The file is empty.",
    "not_a_table": "The file is not a table or text. It looks like a picture or other binary data.",
    "damaged_file": "The {format} file is damaged or cut off. Save or download it again.",
    "bad_json": "The JSON is damaged at line {line:,}.",
    "json_shape": "The JSON holds no list of records.",
    "wrong_encoding": "The file cannot be read as {encoding}. Choose another encoding.",
    "which_encoding": "The file's encoding could not be told: it reads “{preview}”. Choose the encoding.",
    "a_document": "This is a Word or PowerPoint file. Save the table as CSV or Excel.",
    "zip_method": "This zip file uses an unusual compression. Unpack it, or zip it in the usual way.",
    "too_much_memory": "Unpacking takes over {megabytes:,} MB. Remove far-off cells, or save it as CSV.",
    "no_such_sheet": "There is no sheet “{name}”. The sheets are: {names}.",
    "too_big": "The file holds more than {megabytes:,} MB once unpacked, which is the limit.",
    "too_many_rows": "The file has more than {limit:,} rows, which is the limit.",
    "too_many_cells": "The table spans more than {limit:,} cells, which is the limit.",
    "too_many_columns": "The table has more than {limit:,} columns, which is the limit.",
    # Columns and labels
    "no_such_column": "There is no column “{name}”. The columns are: {names}.",
    "no_text_column": "No column holds texts. The columns are: {names}.",
    "no_label_column": "No column looks like labels or ratings. The columns are: {names}.",
    "which_label": "Which column holds the labels? It could be: {names}.",
    "same_column": "“{name}” cannot be both the text and the label.",
    "which_sides": "Which values of “{name}” belong to which class? Found: {values}.",
    "sides_of_many": "Positive and negative values make two classes, so they cannot go with all classes.",
    "no_such_label": "No row has the label “{value}”. Found: {values}.",
    "both_sides": "“{value}” cannot belong to both classes.",
    "other_classes": "The test file's classes ({given}) are not the model's ({expected}).",
    "nothing_unseen": "Once copies of training reviews are left out, the test file lacks one of the classes.",
    "no_outcome": "No column has from 2 to {limit} values, so there is no outcome to predict.",
    "which_outcome": "Which column is the outcome? It could be: {names}.",
    "only_class": "Every usable row is labelled “{name}”. A model needs examples of both classes.",
    "too_many_inputs": "A model may have up to {limit} inputs, counting each level of a category.",
    "not_all_numbers": "“{name}” has too many cells that are not plain numbers, such as “{example}”.",
    "outcome_as_input": "“{name}” cannot be both the outcome and an input.",
    "no_best_fit": "There is no best fit: {names} separate the classes. Try --input, or --penalised.",
    "not_for_this_file": "{option} does not apply to this file. Say what it is with --text or --outcome.",
    "no_inputs": "Choose at least one input column.",
    "too_many_levels": "“{name}” has {found:,} different values; a category may have up to {limit}.",
    # Models
    "damaged_model": "This is not a Logit Explorer model file, or it is damaged.",
    "newer_model": "The model was saved in format {version}, by a newer Logit Explorer. Please upgrade.",
    "data_missing": "Built-in data is missing or altered. Run: pip install --force-reinstall {package}",
    # A shared server
    "reader_stopped": "Reading stopped early. The file may be damaged, or too large for this computer.",
    "out_of_memory": "The computer ran out of memory. Try again, or use less data.",
    "unexpected": "That is a fault in the app, not in your input: {error}. The server has logged it.",
    "room_full": "The class's uploads fill the memory set aside for them. Try a smaller file, or later.",
    # The live room
    "not_presenter": "Only the presenter can do that.",
    "room_crowded": "The room is full: it holds {limit} students.",
    "too_late": "That came too late: this question takes no more answers.",
    "too_fast": "That is a lot of answers at once. Wait a few seconds, and send it again.",
    "empty_answer": "Type something first.",
    "not_a_number": "That was not sent: type only a number, such as 7 or 6.5.",
    "long_answer": "That has {found:,} characters, and {limit} is the most.",
    "not_shared": "The lecturer no longer shares a model. Choose another.",
}


class InputError(ValueError):
    """Bad input. The message names the cause."""

    def __init__(self, code: str, /, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = details

    def __str__(self) -> str:
        return MESSAGES[self.code].format(**self.details)


def require_one_of(name: str, value: object, allowed: tuple[object, ...]) -> None:
    if value not in allowed or isinstance(value, float):  # 2.0 equals 2, but cannot count
        raise InputError("bad_option", name=name, value=repr(value), allowed=", ".join(map(repr, allowed)))


def require_type(name: str, value: object, kind: type, wanted: str) -> None:
    if not isinstance(value, kind):
        raise InputError("wrong_type", name=name, wanted=wanted, given=type(value).__name__)
