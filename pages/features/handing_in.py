"""The report and the notebook of the table on show."""

from logit_core.handing_in import notebook, report
from logit_core.tables.fitted import TableFit
from pages.features.choosing import cancer_file, cancer_table
from pages.state import settings
from pages.state.visitor import current_visitor
from pages.ui.handing_in import as_path, hand_in


def hand_in_table(fitted: TableFit) -> None:
    choices: dict[str, object]
    if (good := current_visitor().table.good) and (own := good.result):
        file, table, reading = good.file, own.table, vars(good.choices.layout)
        choices = {"outcome": own.outcome, "inputs": list(own.inputs), "classes": list(map(list, own.sides))}
        if own.survey.frequency:
            choices["counts_cases"] = bool(own.frequency)
    else:
        file, table, reading = cancer_file(), cancer_table(), {}
        choices = {"outcome": "diagnosis", "inputs": list(settings.CANCER_INPUTS.get())}
    choices["penalised"] = fitted.is_penalised
    is_standardised = settings.RATIO_UNIT.get() == "spread"
    hand_in(
        file,
        lambda: report.of_table(file.name, table, fitted, is_standardised),
        lambda: notebook.of_table(as_path(file), reading, choices, fitted, is_standardised),
    )
