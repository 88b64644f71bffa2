"""Where the app's own files are, in a checkout and in an installed copy alike."""

from pathlib import Path

PAGES = Path(__file__).parents[1]
ASSETS = PAGES / "ui" / "assets"
LOCALES = PAGES / "ui" / "locales"
DATA = PAGES.parent / "data"
