"""Colours and styles. The app has a dark theme too; all else is drawn on white."""

from pathlib import Path

# As the app's light theme has them.
COLOURS = {"zero": "#c2500a", "one": "#0b62c4", "model": "#5b45c2", "ink": "#1b1f2a", "muted": "#626878"}
# For the classes between the first and the last. They run from warm to cool, and suit both themes.
HUES = {"red": "#e03e3e", "pink": "#d6488f", "brown": "#9c7050", "gold": "#a07d00"}
HUES |= {"green": "#138a5e", "slate": "#72808f", "teal": "#0f8fa6", "purple": "#a45bd0"}

FONT = Path(__file__).with_name("cloud_font.woff")


def _hue_rules(name: str, code: str) -> str:
    """Some of the text's colour makes each darker on white, and lighter on black."""
    mixed = f"color-mix(in srgb, {code} 80%, var(--ink))"
    return f".board {{ --{name}: {code} }} .board .{name} {{ --side: {mixed}; color: var(--side) }}"


CSS = Path(__file__).with_name("drawings.css").read_text(encoding="utf-8")
CSS += "".join(_hue_rules(name, code) for name, code in HUES.items())
