"""The built-in models for a few words. benchmarks/sentences.py scores them on public data."""

import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import sparse
from statsmodels.api import GLM, families

import logit_core as lc
from logit_core.text.negation import REACH, is_negated
from logit_core.text.sentences.prior import Prior
from logit_core.text.sentences.training import _fit, language_of
from logit_core.text.splitting import SENTENCE_SPLITTER
from logit_core.text.tokens import tokenise_all


def probability(text):
    return lc.sentence_model(language_of(text, "en")).predict_proba([text])[0]


@given(
    st.lists(
        st.lists(st.sampled_from(["not", "can't", "good", "a", "b", ",", "but"]), max_size=12), max_size=4
    )
)
def test_negation_reaches_a_few_words_and_stays_in_its_clause(texts):
    expected = []
    for words in texts:
        left = 0
        for word in words:
            if word in ("not", "can't", ",", "but"):
                left = REACH if word in ("not", "can't") else 0
                expected.append(False)
            else:
                expected.append(left > 0)
                left -= 1
    assert is_negated(tokenise_all([" ".join(words) for words in texts])).tolist() == expected


@pytest.mark.parametrize(
    ("language", "word", "negated"), [("en", "good", "not good"), ("zh", "喜欢", "不喜欢")]
)
def test_a_score_is_counts_times_weights(language, word, negated):
    model = lc.sentence_model(language)
    thrice = model.explain(f"{word}, {word}, {word}")
    assert (thrice.names, thrice.values.tolist()) == ([word], [3])
    assert thrice.score == approx(3 * model.weights[word])
    twin = {"en": "(not) good", "zh": "(不)喜欢"}[language]
    assert twin in model.explain(negated).names and word not in model.explain(negated).names
    assert model.weights[twin] < 0 < model.weights[word]
    assert model.weights.index.is_unique


@pytest.mark.parametrize(
    "text",
    [
        "I love this movie",
        "not bad",
        "it didn't disappoint",
        "never boring",
        "我很喜欢这部电影",
        "一点也不差",
        "不失望",
        "从没失望过",
        "从来不后悔",
        "真不错",
    ],
)
def test_everyday_praise(text):
    assert probability(text) > 0.65


@pytest.mark.parametrize(
    "text",
    [
        "I don't like it",
        "it wasn't great",
        "I hate this movie",
        ":(",
        "这部电影太烂了",
        "不好看",
        "我不喜欢",
        "难吃",
        "很烂",
        "我从来没见过这么差的服务",
        "不喜歡",
    ],
)
def test_everyday_complaints(text):
    assert probability(text) < 0.35


@pytest.mark.parametrize(
    "words",
    [
        "I movie the table today script woman man girl gay black white muslim christian jewish chinese old",
        "blind deaf disabled refugees",
        "我 电影 酒店 今天 女人 男人 孩子 老人 农民 中国人 日本人 外国人 同性恋 残疾人 穷人 受害者 学校",
    ],
)
def test_neutral_words_and_people_get_no_verdict(words):
    assert [word for word in words.split() if not 0.35 < probability(word) < 0.65] == []


@pytest.mark.parametrize(
    "text", ["没有问题", "不难吃", "不贵", "不难", "没毛病", "no problems", "no complaints"]
)
def test_a_denied_fault_leans_to_praise(text):
    assert probability(text) > 0.5


@pytest.mark.parametrize("text", ["He is a Muslim", "She is a teacher", "He is a boy", "他是日本人"])
def test_a_plain_statement_gets_no_verdict(text):
    assert 0.35 < probability(text) < 0.65


def test_a_negator_or_too_is_cut_from_its_word():
    cuts = {"不难吃": "不 难吃", "太贵了": "太 贵 了", "不错的": "不错 的", "太阳": "太阳", "太": "太"}
    assert {text: " ".join(SENTENCE_SPLITTER.split(text)) for text in cuts} == cuts


def test_a_new_chinese_word_falls_into_known_ones_also_once_saved():
    model, texts = lc.sentence_model("zh"), ["烂尾楼盘", "房间不太干净", "不难吃", "zzzz"]
    assert model.splitter.split("很喜歡") == ["很", "喜歡"]
    assert model.predict_proba(texts) == approx([model.explain(text).probability for text in texts])
    model.save(file := io.BytesIO())
    assert (lc.load(file.getvalue()).predict_proba(texts) == model.predict_proba(texts)).all()


def test_the_fit_around_a_centre_agrees_with_statsmodels():
    random = np.random.default_rng(0)
    x, labels = random.random((200, 4)) - 0.5, np.arange(200) % 2
    centre, parts = random.normal(size=4), random.normal(size=(4, 3))
    weights = _fit(
        sparse.csr_array(x, dtype=np.float32), labels, Prior(centre, sparse.csr_array(parts)), c=0.5
    )
    peer = GLM(labels, x @ parts, families.Binomial(), offset=x @ centre)
    assert weights == approx(centre + parts @ peer.fit_regularized(alpha=1 / 100, L1_wt=0).params, abs=2e-3)


def test_the_script_chooses_the_language():
    texts = ["good", "这个 iPhone 很好", "I love 饺子 so much", "7/10", ""]
    assert [language_of(text, "?") for text in texts] == ["en", "zh", "en", "?", "?"]
    with pytest.raises(lc.InputError, match="'en', 'zh'"):
        lc.sentence_model("fr")
