from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression

import logit_core as lc
from logit_core.evaluation import Confusion, Predictions
from logit_core.receipt import itemise
from logit_core.regression.sigmoid import log_loss
from logit_core.text.assessment import score_other_file, sparsity_path
from logit_core.text.counting.terms import count_known_terms, count_terms
from logit_core.text.evidence import Evidence
from logit_core.text.insight import Insight
from logit_core.text.recipe import WEIGHTINGS
from logit_core.text.stop_words import STOP_WORDS
from logit_core.text.tokens import tokenise, tokenise_all
from logit_core.text.training import Trainer

AWKWARD = [
    *"ab A.'’ <>&;#\n\v\0\xa0好不吃，é\u0301İΣ👍🏽\u200d\ufe0f´¨",
    "<br />",
    "&amp;",
    "&#10;",
    "&#11;",
    "...",
    *(":", ")", "-", "3", "\\", "n", "\u200c", "這", "の", "ดี"),
]
texts = st.lists(st.sampled_from(AWKWARD), max_size=14).map("".join) | st.text(max_size=20)
PEER = {"tokenizer": lambda text: tokenise(text).words, "lowercase": False, "token_pattern": None}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don’t WATCH it!", "don't watch it !"),
        ("ＧＯＯＤ，a 7/10…", "good , a 7 / 10 ..."),
        ("bad<br /><BR>good &amp; fine, rock&regular", "bad good & fine , rock & regular"),
        ("cafe\u0301 café İyi", "café café iyi"),
        ("菜不错，差！iPhone很好", "菜 不错 , 差 ! iphone 很 好"),
        ("好👍🏽👍❤️", "好 👍🏽 👍 ❤"),
        ("這部電影非常好看", "這 部 電影 非常 好看"),
        ("とても面白い映画でした。", "とても 面白い 映画 で した 。"),
        ("อาหารอร่อยมาก", "อาหาร อร่อย มาก"),
        ("fun:) sad :-( <3 ^_^ :D", "fun :) sad :-( <3 ^_^ :d"),
        ("http://a note:(see <30", "http : / / a note : ( see < 30"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("good\\nbad\\r\\n\\nfine", "good bad fine"),
    ],
)
def test_tokens(text, words):
    assert tokenise(text).words == words.split()


def test_the_stop_list_treats_contractions_alike():
    assert {"i'm", "you're", "they've", "he'll", "we'd", "she's", "isn't", "shouldn't", "ain't"} <= STOP_WORDS


@given(st.lists(texts, max_size=5))
@example(["a\u200d b", "\u200d"])
def test_a_corpus_is_tokenised_exactly_as_a_typed_sentence(documents):
    tokens = tokenise_all(documents)
    words = np.array(tokens.words.to_pylist(), dtype=object)
    for index, document in enumerate(documents):
        assert (
            words[tokens.ids[tokens.offsets[index] : tokens.offsets[index + 1]]].tolist()
            == tokenise(document).words
        )


@given(st.lists(st.text("abc ", max_size=25), max_size=8), st.integers(1, 4), st.integers(1, 2))
def test_counts_agree_with_scikit_learn(documents, longest, min_reviews):
    documents = ["", "a b", *documents, "b a", ""]
    peer = CountVectorizer(ngram_range=(1, longest), min_df=min_reviews, **PEER)
    expected = peer.fit_transform(documents).toarray()
    vocabulary, counts = count_terms(tokenise_all(documents), longest, min_reviews)
    order = np.argsort(vocabulary.names.to_pylist())
    assert sorted(vocabulary.names.to_pylist()) == peer.get_feature_names_out().tolist()
    for matrix in (
        sparse.hstack(counts.blocks),
        sparse.vstack(count_known_terms(tokenise_all(documents), vocabulary)),
    ):
        assert (matrix.toarray()[:, order] == expected).all()


def test_the_papers_recipe_agrees_with_scikit_learn(imdb, few_reviews, small_model):
    vectoriser = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, **PEER)
    peer = LogisticRegression(C=10, tol=1e-10).fit(vectoriser.fit_transform(few_reviews[0]), few_reviews[1])
    assert small_model.weights[vectoriser.get_feature_names_out()].to_numpy() == approx(
        peer.coef_[0], abs=2e-3
    )
    unseen = imdb.texts[1::250]
    assert small_model.predict_proba(unseen) == approx(
        peer.predict_proba(vectoriser.transform(unseen))[:, 1], abs=1e-3
    )


@pytest.fixture(scope="module")
def large_corpus(imdb):
    return lc.Corpus(imdb.texts[::6], imdb.labels[::6])


@pytest.mark.parametrize(
    "recipe", [lc.Recipe(c=30), lc.Recipe(c=0.3, weighting="count"), lc.Recipe(c=10, penalty="l1")], ids=str
)
def test_the_quick_path_ends_within_a_thousandth_of_the_optimum(large_corpus, recipe):
    trainer, y = Trainer(large_corpus, recipe, large_corpus.all_rows), large_corpus.labels
    assert trainer.values.dtype == np.float32
    x, is_l1 = sparse.hstack(trainer.values.blocks).tocsr().astype(float), recipe.penalty == "l1"
    options = (
        {"solver": "liblinear", "l1_ratio": 1, "intercept_scaling": 10} if is_l1 else {"solver": "newton-cg"}
    )
    peer = LogisticRegression(C=recipe.c, tol=1e-5, random_state=0, fit_intercept=recipe.has_bias, **options)
    peer.fit(x, y)

    def objective(weights, intercept):
        penalty = np.abs(weights).sum() if is_l1 else weights @ weights / 2
        return recipe.c * log_loss(x @ weights + intercept, y).sum() + penalty

    model = trainer.model(recipe.c, trainer.fit(recipe.c))
    assert objective(model.coefficients, model.intercept) < 1.001 * objective(
        peer.coef_[0], np.ravel(peer.intercept_)[0]
    )
    assert model.nonzero_count == approx(np.count_nonzero(peer.coef_), rel=0.05)


@pytest.mark.parametrize("weighting", WEIGHTINGS)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"shortest": 2, "ngrams": 3},
        {"drop_stop_words": True, "penalty": "l1"},
        {"negation": True, "drop_stop_words": True},
    ],
    ids=str,
)
def test_receipts_are_exact_under_every_recipe(imdb, few_reviews, weighting, options):
    model = lc.train(*few_reviews, lc.Recipe(weighting=weighting, c=10, **options))
    documents = [imdb.texts[1], "not worth the time", "", "zzzz"]
    for text, probability in zip(documents, model.predict_proba(documents), strict=True):
        found = model.explain(text)
        assert found.probability == approx(probability, abs=1e-12)
        assert found.terms.contribution.sum() + found.intercept == approx(found.score)
        assert found.token_shares.sum() + found.intercept == approx(found.score)
        assert (found.terms.value >= 0).all()
        assert found.terms.weight.tolist() == model.weights[found.terms.term].tolist()
        assert found.receipt(most_rows=5).total == round(found.score, 3)
    assert model.weights["the worst" if "shortest" in options else "worst"] < 0


@given(st.lists(st.tuples(st.floats(0, 9), st.floats(-30, 30)), max_size=9), st.floats(-2, 2))
def test_a_receipt_can_be_checked_by_hand(terms, bias):
    values, weights = np.reshape(terms, (-1, 2)).T
    bill = itemise(["term"] * len(terms), values, weights, bias, most_rows=5)
    for row in bill.rows:
        assert row.amount == round(round(row.value, 3) * round(row.weight, 3), 3)
    parts = [*(row.amount for row in bill.rows), bill.remainder, bill.bias, bill.rounding]
    assert sum(parts) == approx(bill.total) == approx(values @ weights + bias, abs=0.000501)
    assert abs(bill.rounding) <= 0.0005 * (np.abs(terms).sum() + 9)
    assert len(bill.rows) + bill.left_out == len(terms)


def test_chinese_phrases_have_no_space_and_stay_distinct():
    model = lc.train(["很 好吃", "很 好吃 啊", "不 错", "不错 差"], [1, 1, 0, 0])
    assert {"很好吃", "差", "不错", "不·错"} <= set(model.weights.index)
    assert model.weights.index.is_unique
    assert Insight(model).look_up("不·错").document_frequency == [1, 0]


def test_held_out_reviews_have_no_say_in_the_scored_model(imdb, few_reviews):
    corpus = lc.Corpus(*few_reviews)
    held_out = corpus.hold_out(corpus.all_rows)
    assert np.bincount(corpus.labels[held_out]).tolist() == [50, 50]
    others = [imdb.texts[50 * row + 1] if held else corpus.texts[row] for row, held in enumerate(held_out)]
    recipe = lc.Recipe(weighting="nb")
    first, second = (lc.assess(lc.Corpus(each, corpus.labels), recipe) for each in (corpus.texts, others))
    assert first.test.model.recipe == second.test.model.recipe
    assert first.test.model.weights.to_dict() == approx(second.test.model.weights.to_dict(), abs=1e-6)
    assert first.test.predictions.probabilities == approx(first.test.model.predict_proba(first.test.texts))
    assert first.model.weighting.class_sizes.sum() == len(corpus.texts)


def test_copies_stay_on_one_side(few_reviews):
    documents, labels = few_reviews
    corpus = lc.Corpus(documents + [f" {text}\n" for text in documents], np.tile(labels, 2))
    first, second = corpus.hold_out(corpus.all_rows).reshape(2, -1)
    assert first.any() and (first == second).all()
    swapped = lc.Corpus(corpus.texts, 1 - corpus.labels)
    assert (swapped.hold_out(swapped.all_rows) == corpus.hold_out(corpus.all_rows)).all()


def test_the_same_words_in_another_order_are_no_copy():
    groups = lc.Corpus(["good, not bad", "bad, not good", "Good , not BAD", ""], [1, 0, 1, 0]).copy_groups
    assert groups[0] == groups[2] and len(set(groups)) == 3


def test_a_test_file_loses_its_copies_of_training_reviews(imdb, few_reviews, small_model):
    corpus, names = lc.Corpus(*few_reviews), small_model.class_names
    test = score_other_file(small_model, corpus, imdb.texts[::25], imdb.labels[::25], names)
    assert (len(test.texts), test.copies_left_out) == (500, 500)
    swapped = score_other_file(small_model, corpus, imdb.texts[::25], 1 - imdb.labels[::25], names[::-1])
    assert (swapped.predictions.confusion().counts == test.predictions.confusion().counts).all()


def test_lopsided_classes_are_balanced_by_default(imdb):
    rows, unseen = [*range(0, 12500, 15), *range(12500, 25000, 150)], slice(7, None, 25)
    documents, labels = [imdb.texts[row] for row in rows], imdb.labels[rows]
    plain, default = (lc.train(documents, labels, recipe) for recipe in (lc.PAPER, lc.Recipe()))
    before, after = (
        Predictions(imdb.labels[unseen], model.predict_proba(imdb.texts[unseen])).confusion()
        for model in (plain, default)
    )
    assert (plain.recipe.balanced, default.recipe.balanced) == (False, True)
    assert before.balanced_accuracy < 0.6 and after.balanced_accuracy > 0.77
    assert after.recall == approx(1 - after.false_alarm_rate, abs=0.15)


@pytest.mark.parametrize(
    "options", [{}, {"penalty": "l1"}, {"weighting": "count"}, vars(lc.MOST_ACCURATE)], ids=str
)
@pytest.mark.parametrize("step", [60, 300], ids=["even", "lopsided"])
def test_the_scores_of_training_are_those_of_prediction(imdb, options, step):
    rows = [*range(0, 12500, 60), *range(12500, 25000, step)]
    test = lc.assess(
        lc.Corpus([imdb.texts[row] for row in rows], imdb.labels[rows]), lc.Recipe(**options)
    ).test
    assert test.model.recipe.balanced == (step == 300)
    assert test.predictions.probabilities == approx(test.model.predict_proba(test.texts), abs=1e-5)


def test_a_few_words_stay_near_even_odds(few_reviews, small_model):
    words = ["I", "movie", "and", "it was", "the", "just"]
    assert np.abs(lc.train(*few_reviews).predict_proba(words) - 0.5).max() < 0.1
    assert np.abs(small_model.predict_proba(words) - 0.5).max() > 0.25


def test_a_term_counts_up_to_double_at_the_end(few_reviews):
    model = lc.train(*few_reviews, replace(lc.MOST_ACCURATE, c=10))
    early, late = (model.explain(text) for text in ("awful" + " zzzz" * 45, "zzzz " * 45 + "awful"))
    assert late.values[0] * late.length / (early.values[0] * early.length) == approx(2 / (1 + np.exp(-1)))


def test_guessing_is_told_from_learning():
    assert not Confusion(
        np.array([[0, 19], [0, 155]])
    ).beats_guessing  # 89% right, by calling everything positive
    assert Confusion(np.array([[15, 4], [25, 130]])).beats_guessing  # only 83% right
    assert not Confusion(np.array([[3, 2], [2, 3]])).beats_guessing


def test_a_stronger_l1_leaves_fewer_weights(large_corpus):
    counts = [fit.nonzero for fit in sparsity_path(large_corpus, lc.Recipe(ngrams=1))]
    assert counts == sorted(counts) and counts[0] < 5 and counts[-1] > 500


def test_imdb_and_its_default_model(imdb):
    assert (len(imdb.texts), imdb.class_sizes, imdb.skipped) == (25000, [12500, 12500], {})
    corpus = lc.Corpus(imdb.texts, imdb.labels)
    assessment = lc.assess(corpus, lc.PAPER)
    assert assessment.test.predictions.confusion().accuracy > 0.9
    insight = Insight(assessment.model)
    assert [term for term, _ in insight.select().by_class[0][:2]] == ["worst", "bad"]
    assert "7" in dict(insight.select().by_class[1])
    assert "7" not in dict(insight.select(letters_only=True).by_class[1])
    assert all(" " in term for term, _ in insight.select("phrases").by_class[1])
    facts = insight.look_up("A  Must")
    holding = [
        " a must " in f" {' '.join(tokenise(text).words)} " for text in imdb.texts if "must" in text.lower()
    ]
    assert (facts.term, sum(facts.document_frequency)) == ("a must", sum(holding))
    assert facts.rank == (assessment.model.weights > facts.weight).sum() + 1
    evidence = Evidence(assessment.model, corpus)
    rows = evidence.rows_with(facts.number)
    assert len(rows) == sum(holding)
    examples = [evidence.example(facts.number, row) for row in rows[:5]]
    marked = {each.sentence.text[slice(*each.marks[0])].lower() for each in examples}
    assert marked == {"a must"}


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda: lc.train(["a", "b"], [1, 1]), "one_class"),
        (lambda: lc.train(["a", "b", "c"], [1, 0, 1]), "too_few"),
        (lambda: lc.train(["", " ", "<br>", "\n"], [1, 0, 1, 0]), "no_terms"),
        (lambda: lc.train(list("abcd"), [1, 0, 1, 0], lc.Recipe(shortest=2)), "no_terms"),
        (lambda: lc.train(["a", None], [1, 0]), "not_texts"),
        (lambda: lc.train("ab", [1, 0]), "not_texts"),
        (lambda: lc.train(["a", "b"], ["pos", "neg"]), "labels_not_binary"),
        (lambda: lc.Recipe(weighting="bm25"), "bad_option"),
        (lambda: lc.Recipe(c=0), "bad_option"),
        (lambda: lc.Recipe(ngrams=2.0), "bad_option"),
        (lambda: lc.Recipe(ngrams=1, shortest=2), "bad_option"),
    ],
)
def test_bad_input(attempt, code):
    with pytest.raises(lc.InputError) as caught:
        attempt()
    assert caught.value.code == code and str(caught.value)
