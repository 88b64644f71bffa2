import io
import re

import pandas as pd
from playwright.sync_api import expect

from pages.state.paths import DATA
from tests.browser.harness import choose, click, download, drop, settle

CHINESE = (DATA / "made_up_reviews_zh.csv").read_text(encoding="utf-8-sig")
ENGLISH = (DATA / "made_up_reviews_en.csv").read_text(encoding="utf-8-sig")


def test_a_gbk_file_becomes_the_model_for_its_owner_alone(visit):
    page = visit("upload?lang=zh")
    drop(page, "外卖.csv", CHINESE.encode("gbk"))
    expect(page.locator(".board-result")).to_contain_text("共 80 行，用了 80 行")
    drop(page, "picture.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    expect(page.get_by_role("alert")).to_contain_text("不是表格或文本")
    expect(page.locator(".board-result")).to_contain_text("外卖.csv")
    click(page, "去看词云 ›")
    expect(page.locator(".cloud").first).to_be_visible()
    page.get_by_role("link", name="句子").click()
    expect(page.locator(".sentence")).to_contain_text("。")
    page.get_by_role("link", name="词云").click()
    expect(page.locator(".cloud").first).to_be_visible()
    expect(page.get_by_role("radio", name="上传的数据")).to_be_checked()
    page.get_by_role("radio", name="EN").click()
    page.locator('.cloud [data-pick="太"]').click()
    expect(page.locator(".board-term mark").first).to_have_text("太")
    expect(page.locator(".board-footnote")).to_contain_text("80 reviews of 外卖.csv")
    expect(page).to_have_url(re.compile("lang=en.*model=upload|model=upload.*lang=en"))
    stranger = visit(page.url.split("/", 3)[3])
    expect(stranger.locator(".board-footnote")).to_contain_text("25,000 reviews of IMDb")
    expect(stranger.locator(".board-gone")).to_be_visible()


def test_an_unclear_file_gets_one_question_and_its_text_stays_text(visit):
    page, hostile = visit("upload"), "<img src=x> **$b$** :smile:"
    content = (
        ENGLISH.replace(",positive", f",{hostile}")
        .replace(",negative", ",grim", 30)
        .replace(",negative", ",meh")
    )
    drop(page, "moods.csv", content.encode())
    expect(page.locator(".board-result")).to_contain_text("meh (10)")
    settle(page)
    click(page, "Sort into two classes", "radio")
    expect(page.locator(".board-problem-reviews")).to_contain_text("Which values of “label”")
    for side, value in (("Class 0", "grim"), ("Class 1", hostile)):
        page.get_by_role("combobox", name=side).click()
        page.get_by_role("option", name=value).click()
        page.keyboard.press("Escape")
        page.wait_for_timeout(500)
    expect(page.locator(".board-result")).to_contain_text(f"{hostile} (40), grim (30)")
    expect(page.locator(".board-result")).to_contain_text("Skipped 10")
    page.get_by_role("button", name="Swap classes").click()
    expect(page.locator(".board-result")).to_contain_text(f"grim (30), {hostile} (40)")
    click(page, "See the clouds ›")
    expect(page.locator(".board-clouds h3")).to_have_text([hostile, "grim"])


def test_a_model_goes_home_and_comes_back_with_the_same_predictions(visit):
    def predictions(page):
        page.get_by_role("button", name="Predict a file").click()
        drop(page, "new.csv", b"id,text\n=1+1,The soup was delicious\n2,The pizza was awful\n", "unlabelled")
        return download(page, "Predictions as CSV")

    first, second = visit("upload"), visit("upload")
    drop(first, "food.csv", ENGLISH.encode())
    first.get_by_role("button", name="Download").click()
    model = download(first, "The model file")
    first.keyboard.press("Escape")
    drop(second, "renamed.bin", model)
    result = predictions(first)
    assert result == predictions(second)
    table = pd.read_csv(io.BytesIO(result))
    assert (table.id.tolist(), table.prediction.tolist()) == (["'=1+1", "2"], ["positive", "negative"])


def test_a_second_file_is_the_test_set(visit):
    page = visit("recipes?recipes=scores")
    page.get_by_role("button", name="Test file").click()
    drop(page, "food.csv", ENGLISH.encode(), "test")
    expect(page.locator(".board-scores")).to_contain_text("Scored on 80 reviews from food.csv")
    drop(page, "spam.csv", ENGLISH.replace("positive", "ham").replace("negative", "spam").encode(), "test")
    expect(page.get_by_role("alert")).to_contain_text("food.csv is still in use")
    page.keyboard.press("Escape")
    click(page, "Use the held-out reviews again")
    expect(page.locator(".board-scores")).to_contain_text("held-out reviews")


def test_an_unusable_file_leaves_every_choice_as_it_was(visit):
    page, reviews, book = visit("upload"), pd.read_csv(io.StringIO(ENGLISH)), io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        reviews.to_excel(writer, sheet_name="All", index=False)
        reviews.head(60).to_excel(writer, sheet_name="Some", index=False)
    drop(page, "food.xlsx", book.getvalue())
    choose(page, "Sheet", "Some")
    expect(page.locator(".board-result")).to_contain_text("Used 60")
    click(page, "Swap classes")
    settle(page)
    result = page.locator(".board-result").inner_text()
    drop(page, "numbers.csv", b"a,b\n1,5\n2,6\n3,7\n")
    expect(page.get_by_role("alert")).to_contain_text("numbers.csv: No column holds texts")
    expect(page.get_by_role("combobox", name="Sheet")).to_have_value("Some")
    expect(page.locator('[class*="st-key-side-0"]')).to_contain_text("positive")
    assert page.locator(".board-result").inner_text() == result
    click(page, "Clouds", "link")
    click(page, "IMDb", "radio")
    expect(page.locator(".board-footnote")).to_contain_text("IMDb")
    click(page, "Upload", "link")
    click(page, "See the clouds ›")
    expect(page.locator(".board-footnote")).to_contain_text("food.xlsx")


def test_an_example_opens_with_one_click_and_a_lopsided_file_is_balanced(visit, imdb):
    page = visit("upload")
    click(page, "Open a Chinese example")
    expect(page.locator(".board-result")).to_contain_text("made_up_reviews_zh.csv")
    rows = [*range(0, 12500, 60), *range(12500, 25000, 300)]
    file = pd.DataFrame({"text": [imdb.texts[row] for row in rows], "label": imdb.labels[rows]})
    drop(page, "lopsided.csv", file.to_csv(index=False).encode())
    expect(page.locator(".board-result")).to_contain_text("they were given equal weight")
    page.get_by_text("Give the classes equal weight").click()
    expect(page.locator(".board-result")).not_to_contain_text("equal weight")
    expect(page.locator(".board-result")).to_contain_text("not clearly better than guessing")


def test_two_files_dropped_together_and_a_question_about_the_encoding(visit):
    page, reviews = visit("upload"), pd.read_csv(io.StringIO(ENGLISH))
    files = [
        {"name": f"{label[:3]}.txt", "mimeType": "text/plain", "buffer": "\n".join(rows.iloc[:, 0]).encode()}
        for label, rows in reviews.groupby("label")
    ]
    page.locator(".drop input").set_input_files(files)
    expect(page.locator(".board-result")).to_contain_text("positive (40), negative (40)")
    drop(page, "mixed.csv", CHINESE.encode() + CHINESE.encode("gbk"))
    expect(page.locator(".board-problem-reviews .warning")).to_contain_text("Choose the encoding")
    page.get_by_role("combobox", name="Encoding").first.click()
    page.get_by_role("option", name="utf-8: 评论").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be read as utf-8")
    click(page, "Discard this file")
    expect(page.locator(".board-problem-reviews")).to_have_count(0)


def test_rows_that_coincide_show_their_counts(visit):
    page = visit("features")
    page.get_by_role("button", name="Your own table").click()
    rows = "0,0,0\n" * 5 + "0,0,1\n" * 2 + "1,0,1\n" * 3 + "1,0,0\n0,1,0\n0,1,1\n"
    drop(page, "visits.csv", f"visits,children,outcome\n{rows}".encode(), "table")
    expect(page.locator(".annotation-text")).to_have_text(["×5", "×2", "×3"])
    expect(page.locator(".scatterlayer .point")).to_have_count(6)


def test_an_outcome_in_doubt_is_asked_for_and_its_values_are_sorted(visit):
    page = visit("features?features=weights")
    page.get_by_role("button", name="Your own table").click()
    rows = "".join(f"{n % 2} {n * 7 % 4} {n}\n" for n in range(40))
    drop(page, "trial.dat", f"From a textbook, page 12\nsmoker stage age\n{rows}".encode(), "table")
    expect(page.locator(".board-error-page")).to_contain_text("Which column is the outcome?")
    page.keyboard.press("Escape")
    choose(page, "Outcome", "stage")
    expect(page.locator(".board-weights")).to_contain_text("stage = 3")
    settle(page)
    page.locator('[class*="st-key-all-classes"] label').click()
    for side, value in (("Class 0", "0"), ("Class 1", "2")):
        choose(page, side, value)
        page.keyboard.press("Escape")
        settle(page)
    expect(page.locator(".board-caveats")).not_to_contain_text("left out")
    expect(page.locator(".board-weights")).to_contain_text("odds of stage = 2")
    expect(page.locator(".board-unusable")).to_contain_text("titles or extra headers: rows 1")
