"""The same three pages written the usual way: default settings, scikit-learn and plotly.express."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.express as px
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


@st.cache_data
def cloud(sign: int, count: int) -> np.ndarray:
    return (
        WordCloud(width=600, height=400)
        .generate_from_frequencies((sign * trained()[2]).nlargest(count).to_dict())
        .to_array()
    )


def exam() -> None:
    table = st.data_editor(pd.read_csv(DATA / "exam.csv"), num_rows="dynamic", height=150)
    table.loc[0, "hours"] = st.slider("First student's hours", 0.0, 6.0, 0.5, 0.05)  # it cannot drag a point
    model = LogisticRegression(C=np.inf).fit(table[["hours"]].to_numpy(), table.passed)
    hours = np.linspace(0, 6, 100)
    chart = px.scatter(table, "hours", "passed", color="passed", title=f"slope {model.coef_[0, 0]:.6f}")
    chart.add_traces(px.line(x=hours, y=model.predict_proba(hours[:, None])[:, 1]).data)
    st.plotly_chart(chart)


def sentence() -> None:
    terms, model, weights = trained()
    text = st.text_input("Sentence", "I love this movie", live="0ms")
    values = terms.transform([text])
    receipt = (weights.iloc[values.indices] * values.data).rename("amount").rename_axis("term").reset_index()
    z = float(model.decision_function(values)[0])
    left, right = st.columns(2)
    left.plotly_chart(px.bar(receipt, "amount", "term", orientation="h"))
    scores = np.linspace(-8, 8, 100)
    chart = px.line(x=scores, y=1 / (1 + np.exp(-scores)), title=f"{text}: z = {z:.3f}")
    right.plotly_chart(chart.add_scatter(x=[z], y=[1 / (1 + np.exp(-z))]))
    st.dataframe(receipt)


def clouds() -> None:
    for column, sign in zip(st.columns(2), (-1, 1), strict=True):
        column.image(cloud(sign, 50))
    st.write(trained()[2].get(st.text_input("Term", "great")))


st.navigation([st.Page(exam, default=True), st.Page(sentence), st.Page(clouds)]).run()
