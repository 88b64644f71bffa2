"""Which terms a cloud shows, where it puts them, and the reviews behind them."""

from itertools import combinations

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from pytest import approx
from statsmodels.stats.proportion import proportions_ztest

import logit_core as lc
from logit_core.drawing.theme import FONT
from logit_core.text.cloud import SIZE, lay_out
from logit_core.text.evidence import Evidence
from logit_core.text.insight import Insight
from logit_core.text.selection import select
from pages.state.paths import DATA


def test_every_term_on_show_leans_the_way_of_its_weight(small_model):
    def weakest(selection):
        found = [insight.look_up(term) for term, _ in selection.by_class[0] + selection.by_class[1]]
        shares = [proportions_ztest(each.document_frequency[::-1], [250, 250])[0] for each in found]
        return np.nanmin(np.sign([each.weight for each in found]) * shares)

    insight = Insight(small_model)
    assert weakest(insight.select()) > 2 > weakest(insight.select(everything=True))


def test_fragments_and_rare_terms_are_hidden_unless_asked_for():
    good, bad = ["不错 很 好 , 7 / 10 :)"] * 9 + ["独特"] * 2, ["蔬菜 不 新鲜"] * 9
    model = lc.train(good + bad, [1] * 11 + [0] * 9, lc.Recipe(c=10))
    usual, everything = (
        {term for term, _ in each.by_class[0] + each.by_class[1]}
        for each in (select(model), select(model, everything=True))
    )
    assert {"不错", "很好", "不新鲜", "7", ":)"} <= usual
    assert {"不错很", "蔬菜不", "7 /", ",", "独特"} <= everything - usual


def test_coarse_reviews_come_last_and_a_page_is_a_fair_sample():
    texts = ["good shit", "good 他妈的", *(f"good class {n}" for n in range(12)), "bad", "not so"]
    corpus = lc.Corpus(texts, [1] * 10 + [0] * 6)
    model = lc.train(texts, corpus.labels)
    rows = Evidence(model, corpus).rows_with(Insight(model).look_up("good").number)
    assert sorted(rows) == list(range(14)) and set(rows[-2:]) == {0, 1}
    assert corpus.labels[rows[:12]].reshape(4, 3).sum(axis=1).tolist() == [2, 2, 2, 2]


@pytest.mark.parametrize("count", [1, 30, 200])
def test_clouds_share_a_scale_and_nothing_overlaps(small_model, count):
    selection = select(small_model, everything=True)
    clouds = selection.by_class[0][:count], selection.by_class[1][:count]
    layout = lay_out(clouds, FONT)
    assert layout == lay_out(clouds, FONT)
    assert [[(term.term, term.weight) for term in terms] for terms in layout] == list(clouds)
    scales = [term.size / abs(term.weight) for terms in layout for term in terms]
    assert scales == approx([scales[0]] * len(scales))
    for terms in layout:
        assert all(
            t.width / 2 <= t.x <= SIZE[0] - t.width / 2 and t.height / 2 <= t.y <= SIZE[1] - t.height / 2
            for t in terms
        )
        for a, b in combinations(terms, 2):
            assert abs(a.x - b.x) >= (a.width + b.width) / 2 or abs(a.y - b.y) >= (a.height + b.height) / 2


def test_clouds_of_nothing_are_empty():
    assert lay_out([[("speck", -0.01)], [("word", 1.0)]], FONT)[0] == []
    assert lay_out([[("zero", 0.0)], []], FONT) == [[], []]


def test_the_font_covers_the_languages():
    needed = "éçğışłčñßơЖω好评差這個" + (DATA / "made_up_reviews_zh.csv").read_text(encoding="utf-8-sig")
    assert set(map(ord, needed.replace("\n", ""))) <= set(TTFont(FONT).getBestCmap())
