"""Write the talk's slides into both teaching guides: python -m docs.make_guide"""

import tomllib
from pathlib import Path

from pages.lesson import LESSON, STEPS, TALK, Page, Slide, headline_key, slides_of
from pages.ui.words import TEXTS

DOCS = Path(__file__).parent
GUIDES = {"en": DOCS / "teaching.md", "zh": DOCS / "teaching.zh.md"}
_NOTES = tomllib.loads((DOCS / "guide.toml").read_text(encoding="utf-8"))
_MARKER = "<!-- From here to the next such line, make_guide.py writes. -->"
_WORDS = {
    "en": ("{title} (minutes {start}–{end})", "| Slides | Do and ask |", "Not in the talk: "),
    "zh": ("{title}（第 {start}～{end} 分钟）", "| 幻灯片 | 操作与提问 |", "演示中跳过："),
}


def guide(language: str) -> str:
    before, _, after = GUIDES[language].read_text(encoding="utf-8").split(_MARKER)
    sections, start = [], 0
    for page in LESSON:
        sections.append(_section(page, language, start))
        start += _NOTES[page.name]["minutes"]
    return "\n\n".join([before + _MARKER, *sections, _MARKER + after])


def _section(page: Page, language: str, start: int) -> str:
    (heading, columns, skipped), notes, texts = _WORDS[language], _NOTES[page.name], TEXTS[language]
    title = heading.format(title=texts[f"{page.name}.tab"], start=start, end=start + notes["minutes"])
    lines, asides = [f"## {title}", "", columns, "|---|---|"], []
    for step in page.steps:
        slides = slides_of(page.name, step.name)
        if step.is_in_talk:
            headlines = (
                f"[{TALK.index(each) + 1}]({_link(each, language)}) {texts[headline_key(each)]}"
                for each in slides
            )
            lines.append(f"| {'<br>'.join(headlines)} | {notes[step.name][language]} |")
        else:
            asides.append(f"[{texts[f'{page.name}.steps.{step.name}']}]({_link(slides[0], language)})")
    if asides:
        lines += ["", skipped + texts["common.comma"].join(asides)]
    return "\n".join(lines)


def _link(slide: Slide, language: str) -> str:
    path = "" if slide.page == LESSON[0].name else slide.page
    step = f"&{STEPS[slide.page].name}={slide.step.name}" if slide.page in STEPS else ""
    return f"http://127.0.0.1:8501/{path}?lang={language}&present=1{step}&part={slide.part}"


if __name__ == "__main__":
    for tongue, file in GUIDES.items():
        file.write_text(guide(tongue), encoding="utf-8")
