"""The same three pages as an ordinary Streamlit app, tuned: fragments, caches, and no plotly.express."""

from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from sklearn.linear_model import LogisticRegression
from wordcloud import WordCloud

import logit_core as lc
from benchmarks.peers import scikit
from pages.state.paths import DATA


@st.cache_resource
def trained() -> tuple[Any, Any, pd.Series]:
    reviews, terms = lc.imdb(), scikit.vectoriser()
    model = scikit.classifier("l2", 30, "liblinear").fit(terms.fit_transform(reviews.texts), reviews.labels)
    return terms, model, pd.Series(model.coef_[0], terms.get_feature_names_out())


@st.cache_resource
def cloud(sign: int, count: int) -> bytes:
    weights, file = (sign * trained()[2]).nlargest(count).to_dict(), BytesIO()
    WordCloud(width=600, height=400).generate_from_frequencies(weights).to_image().save(file, "png")
    return file.getvalue()


def figure(*traces: dict[str, Any], title: str = "") -> None:
    st.plotly_chart(go.Figure(list(traces), {"title": title, "template": "none"}), theme=None)


def exam() -> None:
    refit(st.data_editor(pd.read_csv(DATA / "exam.csv"), num_rows="dynamic", height=150).to_numpy(float))


@st.fragment
def refit(table: np.ndarray) -> None:
    x, y, hours = table[:, :1].copy(), table[:, 1], np.linspace(0, 6, 100)
    x[0] = st.slider("First student's hours", 0.0, 6.0, 0.5, 0.05)  # it cannot drag a point
    model = LogisticRegression(C=np.inf, solver="newton-cholesky").fit(x, y)
    curve = {"x": hours, "y": model.predict_proba(hours[:, None])[:, 1]}
    figure({"x": x[:, 0], "y": y, "mode": "markers"}, curve, title=f"slope {model.coef_[0, 0]:.6f}")


def sentence() -> None:
    score()


@st.fragment
def score() -> None:
    terms, model, weights = trained()
    text = st.text_input("Sentence", "I love this movie", live="0ms")
    values, scores = terms.transform([text]), np.linspace(-8, 8, 100)
    amounts = weights.iloc[values.indices] * values.data
    z = float(amounts.sum() + model.intercept_[0])
    curve, point = {"x": scores, "y": 1 / (1 + np.exp(-scores))}, {"x": [z], "y": [1 / (1 + np.exp(-z))]}
    figure(curve, point, title=f"{text}: z = {z:.3f}")
    st.text("\n".join(f"{term} {amount:+.3f}" for term, amount in amounts.items()))


def clouds() -> None:
    for column, sign in zip(st.columns(2), (-1, 1), strict=True):
        column.image(cloud(sign, 50), output_format="PNG")
    look_up()


@st.fragment
def look_up() -> None:
    terms, model, _ = trained()
    number = terms.vocabulary_.get(st.text_input("Term", "great"))
    st.text("" if number is None else model.coef_[0, number])


st.navigation([st.Page(exam, default=True), st.Page(sentence), st.Page(clouds)]).run()
