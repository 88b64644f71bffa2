"""Record the READMEs' animated picture from the real app: python -m docs.make_pictures. It needs Chromium."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.browser import harness

_SIZE = (880, 495)
_FILES = {"en": "talk.gif", "zh": "talk.zh.gif"}
_SENTENCES = {
    "en": ["I love", "I love it", "I don't love it"],
    "zh": ["很喜欢", "很喜欢这本书", "不喜欢这本书"],
}


def record(page: Page, url: str, language: str) -> list[tuple[Image.Image, int]]:
    """Each frame, with its time in milliseconds."""
    frames = []

    def shoot(milliseconds: int) -> None:
        harness.settle(page)
        frame = Image.open(BytesIO(page.screenshot())).convert("RGB")
        frames.append((frame.resize(_SIZE, Image.Resampling.LANCZOS), milliseconds))

    def visit(address: str, milliseconds: int) -> None:
        page.goto(f"{url}/{address}&present=1&lang={language}")
        shoot(milliseconds)

    visit("?part=2", 1500)
    visit("?part=6", 900)
    x, y = harness.centre(harness.student(page, "2.5:"))
    page.mouse.move(x, y)
    page.mouse.down()
    for shift in range(60, 600, 60):
        page.mouse.move(x + shift, y)
        shoot(130)
    page.mouse.up()
    visit("learning?learning=descent&part=2", 500)
    for frame in (2, 8, 20, 40, 70, 100, 130, 190):
        page.get_by_role("slider").fill(str(frame))
        shoot(200)
    visit("sentence?text=", 200)
    for text in _SENTENCES[language]:
        page.get_by_role("textbox").fill(text)
        shoot(1100)
    visit("clouds?part=1", 2000)
    return frames


def main() -> None:
    with sync_playwright() as playwright, harness.serving(*harness.APP) as server:
        page = harness.launch(playwright).new_page(viewport={"width": 1280, "height": 720})
        for language, name in _FILES.items():
            (first, *others), durations = zip(*record(page, server.url, language), strict=True)
            first.save(
                Path(__file__).with_name(name),
                save_all=True,
                append_images=others,
                duration=durations,
                loop=0,
            )


if __name__ == "__main__":
    main()
