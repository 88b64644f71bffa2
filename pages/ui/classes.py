"""Among more than two classes, the one whose receipt is on show."""

from logit_core.lessons.three_scores import Working
from pages.state import settings


def chosen_class(working: Working) -> int:
    """Whose receipt to show: the one that was picked, or else the likeliest."""
    picked = settings.RECEIPT_CLASS.get()
    return picked if 0 <= picked < len(working.scores) else int(working.scores.argmax())


def choose_class(pick: str) -> None:
    """A second click goes back to following the likeliest."""
    label = int(pick.removeprefix("class "))
    settings.RECEIPT_CLASS.set(-1 if label == settings.RECEIPT_CLASS.get() else label)
