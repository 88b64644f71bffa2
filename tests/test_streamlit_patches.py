"""Each of Streamlit's insides that we lean on is still there, and no other file reaches for one."""

import inspect
import re

import pytest
import streamlit as st
from starlette.datastructures import Headers
from streamlit import config
from streamlit.web.server import server_util

from pages.server import streamlit_patches as patches
from pages.state.paths import PAGES


def test_the_pin_allows_this_minor_version_alone():
    major, minor = map(int, st.__version__.split(".")[:2])
    pin = f"streamlit>={major}.{minor},<{major}.{minor + 1}"
    assert pin in (PAGES.parent / "requirements.txt").read_text(encoding="utf-8")


def test_the_look_ups_that_we_switch_off_are_the_ones_that_it_uses():
    used = set(re.findall(r"net_util\.(\w+)", inspect.getsource(server_util)))
    assert used == {"get_external_ip", "get_internal_ip"}


def test_its_page_and_its_option_are_where_we_expect_them():
    assert '<script type="module"' in (patches.STATIC / "index.html").read_text(encoding="utf-8")
    (script,) = re.findall(
        r"static/js/index\.[^\"]+", (patches.STATIC / "index.html").read_text(encoding="utf-8")
    )
    assert "blockErrorDialogs" in (patches.STATIC / script).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("origin", "host", "is_own"),
    [
        ("room.test", "room.test", True),
        ("other.test", "room.test", False),
        ("other.test", "other.test", False),
    ],
)
def test_origin_and_host_are_checked(origin, host, is_own):
    patches.never_look_up_addresses()
    config.set_option("server.allowedHosts", ["room.test"])
    try:
        assert patches.is_own_page(Headers({"origin": f"http://{origin}", "host": host})) == is_own
    finally:
        config.set_option("server.allowedHosts", [])


def test_no_other_file_imports_its_insides():
    inside = re.compile(r"^\s*(from streamlit|import streamlit\.)", re.MULTILINE)
    users = [file.name for file in PAGES.rglob("*.py") if inside.search(file.read_text(encoding="utf-8"))]
    assert users == ["streamlit_patches.py"]
