"""Write the talk's slides into the teaching guides: python -m docs.make_guide"""

import tomllib
from pathlib import Path

from pages.lesson import LECTURES, LESSON, ROOM, STEPS, Page, Slide, headline_key, slides_of, talk_of
from pages.ui.words import TEXTS

DOCS = Path(__file__).parent
GUIDES = {
    (1, "en"): DOCS / "teaching.md",
    (1, "zh"): DOCS / "teaching.zh.md",
    (2, "en"): DOCS / "second-class.md",
    (2, "zh"): DOCS / "second-class.zh.md",
}
_NOTES = tomllib.loads((DOCS / "guide.toml").read_text(encoding="utf-8"))
_MARKER = "<!-- From here to the next such line, make_guide.py writes. -->"
_WORDS = {
    "en": ("{title} (minutes {start}–{end})", "| Slides | Do and ask |", "Not in the talk: "),
    "zh": ("{title}（第 {start}～{end} 分钟）", "| 幻灯片 | 操作与提问 |", "演示中跳过："),
}
_WITH_ROOM = {
    "en": ("With [the room](classroom.md#the-live-room) open:", "- Before slide {number}: {link}"),
    "zh": ("开启[互动课堂](classroom.md#the-live-room)后：", "- 第 {number} 屏之前：{link}"),
}


def guide(lecture: int, language: str) -> str:
    before, _, after = GUIDES[lecture, language].read_text(encoding="utf-8").split(_MARKER)
    sections, start = [], 0
    for page in LECTURES[lecture]:
        end = start + _NOTES[page.name]["minutes"][str(lecture)]
        title = _WORDS[language][0].format(title=TEXTS[language][f"{page.name}.tab"], start=start, end=end)
        sections.append(f"## {title}\n\n{_table(page, lecture, language)}")
        sections += _activities(page, lecture, language)
        start = end
    return "\n\n".join([before + _MARKER, *sections, _MARKER + after])


def _table(page: Page, lecture: int, language: str) -> str:
    (_, columns, skipped), notes, texts = _WORDS[language], _NOTES[page.name], TEXTS[language]
    lines, asides = [columns, "|---|---|"], []
    for step in (step for step in page.steps if step.lecture == lecture):
        slides = slides_of(page.name, step.name)
        if step.is_in_talk:
            headlines = (
                f"[{talk_of(lecture).index(each) + 1}]({_link(each, language)}) {texts[headline_key(each)]}"
                for each in slides
            )
            lines.append(f"| {'<br>'.join(headlines)} | {notes[step.name][language]} |")
        else:
            asides.append(f"[{texts[f'{page.name}.steps.{step.name}']}]({_link(slides[0], language)})")
    if asides:
        lines += ["", skipped + texts["common.comma"].join(asides)]
    return "\n".join(lines)


def _activities(page: Page, lecture: int, language: str) -> list[str]:
    (title, entry), lines = _WITH_ROOM[language], []
    for number, slide in enumerate(talk_of(lecture), start=1):
        for activity in slides_of(ROOM.name):
            if slide.page == page.name and activity.step.before == (slide.page, slide.step.name, slide.part):
                link = f"[{TEXTS[language][headline_key(activity)]}]({_link(activity, language)})"
                lines.append(entry.format(number=number, link=link))
    return [title, "\n".join(lines)] if lines else []


def _link(slide: Slide, language: str) -> str:
    path = "" if slide.page == LESSON[0].name else slide.page
    step = f"&{STEPS[slide.page].name}={slide.step.name}" if slide.page in STEPS else ""
    return f"http://127.0.0.1:8501/{path}?lang={language}&present=1{step}&part={slide.part}"


if __name__ == "__main__":
    for which, file in GUIDES.items():
        file.write_text(guide(*which), encoding="utf-8")
