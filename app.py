"""Start with `streamlit run app.py`."""

import streamlit as st

from pages.server.startup import MIDDLEWARE, ROUTES, lifespan

app = st.App("pages/shell.py", lifespan=lifespan, routes=ROUTES, middleware=MIDDLEWARE)
