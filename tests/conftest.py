from dataclasses import replace

import numpy as np
import pytest
from hypothesis import settings

import logit_core as lc
from pages.state.paths import DATA

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """Empty at first, and shared by every server that the tests start."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LOGIT_EXPLORER_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def exam():
    hours, passed = np.loadtxt(DATA / "exam.csv", delimiter=",", skiprows=1).T
    return hours, passed.astype(int)


@pytest.fixture(scope="session")
def imdb():
    return lc.imdb()


@pytest.fixture(scope="session")
def few_reviews(imdb):
    return imdb.texts[::50], imdb.labels[::50]


@pytest.fixture(scope="session")
def small_model(few_reviews):
    return lc.train(*few_reviews, replace(lc.PAPER, c=10))
