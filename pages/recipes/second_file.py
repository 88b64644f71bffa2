"""A second labelled file that serves as the test set."""

from functools import partial

from logit_core import InputError
from logit_core.drawing.markup import note
from logit_core.text.assessment import Test
from pages.state import recipes
from pages.state.models import ModelCache
from pages.state.uploads import read_second_file
from pages.state.visitor import current_visitor
from pages.ui import controls, files
from pages.ui.components import show
from pages.ui.import_panel import import_panel
from pages.ui.words import error_text, t


def second_file_box(models: ModelCache) -> None:
    if current_visitor().test.latest:
        controls.button("held-out", t("recipes.test_remove"), partial(files.forget, "test"))
    controls.popover("test-file", t("recipes.test_file"), partial(_file_box, models))


def _file_box(models: ModelCache) -> None:
    files.drop_box("test", t("recipes.test_help"), partial(read_second_file, models=models))
    import_panel("test", partial(read_second_file, models=models))


def chosen_test(models: ModelCache) -> tuple[Test, str]:
    """The visitor's second file, or else the held-out fifth. Also a sentence that says which."""
    files.status("test")
    trained = models.trained(recipes.chosen())
    if second := current_visitor().test.result:
        try:
            test = second.test_of(trained.model, models)
            counts = {"count": len(test.texts), "copies": test.copies_left_out, "skipped": test.skipped}
            return test, t("recipes.other_file", name=second.name, **counts)
        except InputError as error:  # it may have been meant for other reviews
            show("unsuited", note(t("upload.failed", name=second.name, error=error_text(error)), "warning"))
    assert trained.test
    return trained.test, t("recipes.held_out", count=len(trained.test.texts))
