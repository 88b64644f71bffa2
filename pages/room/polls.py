"""The guide's questions, as votes. The counts leave the server only once they are revealed."""

from collections import Counter
from functools import partial

from markupsafe import Markup

from logit_core.drawing.markup import bar, note, tag
from pages.room.parts import offer
from pages.state.room import ROOM, Member, Round
from pages.ui.components import show
from pages.ui.words import t

# The place of the right option. The other polls ask for an opinion, or the next slide answers them.
RIGHT = {"poll_odds": 2, "poll_steepest": 1, "poll_unknown": 1, "poll_ring": 2, "poll_shift": 3}


def on_projector(asked: Round) -> None:
    show("poll", _question(asked), _options(asked))


def on_phone(asked: Round, member: Member) -> None:
    chosen = asked.answers.get(member)
    if asked.is_revealed:
        own = t("room.missed") if chosen is None else t("room.poll.own", option=_names(asked)[chosen])
        offer(asked.name, {}, _question(asked), _options(asked), note(own))
        return
    actions, options = {}, []
    for place, name in enumerate(_names(asked)):
        actions[str(place)] = partial(ROOM.answer, asked, member, place)
        is_chosen = place == chosen
        style = "button.primary" if is_chosen else "button"
        options.append(tag(style, name, data_pick=place, aria_pressed=str(is_chosen).lower()))
    status = None if chosen is None else note(t("room.sent"), "good")
    offer(asked.name, actions, _question(asked), tag("div.row.room-buttons.stacked", options), status)


def cells(asked: Round, member: Member) -> dict[str, object]:
    return {t(f"room.questions.{asked.name}"): _names(asked)[asked.by_member[member]]}


def _names(asked: Round) -> list[str]:
    return t(f"room.options.{asked.name}").split("|")


def _question(asked: Round) -> Markup:
    return tag("p.question", t(f"room.questions.{asked.name}"))


def _options(asked: Round) -> Markup:
    votes, rows = Counter(asked.answers.values()), []
    for place, name in enumerate(_names(asked)):
        is_right, result = asked.is_revealed and RIGHT.get(asked.name) == place, ("", "")
        if asked.is_revealed:
            result = bar(votes[place], votes.total(), is_centred=False, style="vote"), str(votes[place])
        columns = (tag("td", cell) for cell in ("✓" if is_right else "", name, *result))
        rows.append(tag("tr.right" if is_right else "tr", columns))
    head = tag("tr", (tag("th", title) for title in ("", "", "", t("room.poll.votes"))))
    return tag("table.votes", tag("thead", head) if asked.is_revealed else None, tag("tbody", rows))
