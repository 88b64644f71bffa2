"""How it learns: by hand, by gradient descent, by Newton's method, and under a penalty."""

import streamlit as st

from pages import lesson
from pages.learning.playback import playback
from pages.learning.steps import by_hand, penalties
from pages.ui.words import t

step = lesson.choose_step()
lesson.show_lead()
if step == "hand":
    by_hand()
elif step == "penalty":
    penalties()
else:
    playback(is_newton=step == "newton")

derivation = st.expander(t("learning.more"), key="learning-more", on_change="rerun")
if derivation.open:
    with derivation:
        st.write(t("learning.derivation"))
        st.latex(
            r"p(y\mid x)=h^{y}(1-h)^{1-y},\qquad h=\sigma(\theta^\top x),\qquad \sigma'=\sigma(1-\sigma)"
        )
        st.latex(r"\ln L=\sum_i y_i\ln h_i+(1-y_i)\ln(1-h_i)\;\Rightarrow\;\nabla\ln L=\sum_i (y_i-h_i)\,x_i")
        st.latex(
            r"J=-\tfrac1n\ln L,\qquad\theta\leftarrow\theta-\alpha\nabla J,"
            r"\qquad\theta\leftarrow\theta-H^{-1}\nabla J"
        )
