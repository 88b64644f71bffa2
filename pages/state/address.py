"""Settings to a link, and back.

Long values travel compressed after the #. Browsers allow far more there than servers do before it.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from pages.state import old_links
from pages.state.setting import ALL
from pages.state.visitor import current_tab

_LONGEST_PLAIN = 600  # characters of one value
_LONGEST_FRAGMENT = 100_000
_MOST_UNPACKED = 2_000_000


@dataclass(frozen=True)
class Address:
    query: str
    fragment: str
    left_out: list[str]  # the settings that did not fit


def write() -> Address:
    plain: dict[str, str] = {}
    long: dict[str, str] = {}
    for name, value in current_tab().settings.items():
        if value != ALL[name].default:
            spelled = ALL[name].spell(value)
            is_long = len(spelled) > _LONGEST_PLAIN or len(quote(spelled, safe=":,")) > _LONGEST_PLAIN
            (long if is_long else plain)[name] = spelled
    left_out = []
    while len(fragment := _pack(long)) > _LONGEST_FRAGMENT:
        left_out.append(max(long, key=lambda name: len(long[name])))
        del long[left_out[-1]]
    if old_links.would_mean_imdb(plain | long):
        plain["model"] = "auto"
    if long:
        plain["long"] = ",".join(long)  # so that a link that has lost its end is known to be damaged
    return Address(urlencode(plain, safe=":,", quote_via=quote), fragment, left_out)


def read(query: Mapping[str, str], fragment: str = "") -> list[str]:
    """Take the current tab's settings from a link. Returns the names of those that were damaged."""
    spelled = old_links.upgraded({**query, **_unpack(fragment)})
    damaged = [name for name in query.get("long", "").split(",") if name in ALL and name not in spelled]
    for name in filter(ALL.__contains__, spelled):
        try:
            ALL[name].set(ALL[name].parse(spelled[name]))
        except ValueError:
            damaged.append(name)
    return damaged


def _pack(values: dict[str, str]) -> str:
    if not values:
        return ""
    return urlsafe_b64encode(zlib.compress(json.dumps(values, ensure_ascii=False).encode())).decode()


def _unpack(fragment: str) -> dict[str, str]:
    with suppress(ValueError, zlib.error, AttributeError, RecursionError):
        packed = urlsafe_b64decode(fragment + "==")
        values = json.loads(zlib.decompressobj().decompress(packed, _MOST_UNPACKED))
        return {name: value.encode().decode() for name, value in values.items()}  # text, and well formed
    return {}
