"""The style sheet of every page."""

from logit_core.drawing import theme
from pages.state.paths import ASSETS

_CSS = theme.CSS + "".join(file.read_text(encoding="utf-8") for file in sorted(ASSETS.glob("*.css")))
_PRESENTING = ".prose { display: none; } @media (min-width: 701px) { html { --presenting: 1; } }"


def styles(is_presenting: bool) -> str:
    return f"<style>{_CSS}{_PRESENTING if is_presenting else ''}</style>"
