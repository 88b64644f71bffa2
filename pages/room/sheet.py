"""The room's answers and exercise marks as a CSV file, with a row for each student."""

import pandas as pd

from logit_core.tables.export import to_csv
from pages import lesson
from pages.room.activities import all_activities
from pages.state.room import ROOM, Member, require_presenter
from pages.state.visitor import current_tab
from pages.ui.downloads import download
from pages.ui.words import t


def download_answers() -> None:
    tab = current_tab()

    def make() -> bytes:
        with tab.active():
            return answers_csv()

    download("answers", "answers.csv", make)


def answers_csv() -> bytes:
    require_presenter()
    members = list(ROOM.members.values())
    nicknames = pd.array([member.nickname and member.nickname.words for member in members], dtype="str")
    blocks = [
        pd.DataFrame({t("room.number"): [it.number for it in members], t("room.desk.nickname"): nicknames})
    ]
    for activity, asked in all_activities():
        blocks.append(
            pd.DataFrame([activity.cells(asked, it) if it in asked.by_member else {} for it in members])
        )
    for name in lesson.STEPS["exercises"].options:
        blocks.append(pd.DataFrame([_marks(member, name) for member in members]))
    return to_csv(pd.concat(blocks, axis=1))


def _marks(member: Member, exercise: str) -> dict[str, int]:
    marks = member.exercises.get(exercise)
    return {t(f"room.marks.{name}", number=exercise): n for name, n in vars(marks).items()} if marks else {}
