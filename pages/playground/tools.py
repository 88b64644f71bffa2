"""The playground's controls, and what they and the pointer do to a scene."""

from collections.abc import Collection
from dataclasses import replace

from markupsafe import Markup

from logit_core.drawing.markup import LETTER_STYLES, NOTHING, tag
from logit_core.lessons.playground import PENALTIES, POWERS
from logit_core.lessons.scenes import ERASER, MOST_NOISE, SHAPES, Scene
from pages.state import settings, undoing
from pages.state.setting import Setting
from pages.state.visitor import Json
from pages.ui import controls
from pages.ui.components import side_by_side
from pages.ui.words import t

_SPACING = 0.08  # between the points of a stroke


def sliders(stored: Setting[Scene], shown: Collection[str]) -> None:
    def set_noise(noise: float) -> None:
        undoing.change(stored, replace(stored.get(), noise=min(max(noise, 0), MOST_NOISE)), "noise")

    def set_penalty(power: float) -> None:
        nearest = min(max(round(power), PENALTIES[0]), PENALTIES[-1])
        undoing.change(stored, replace(stored.get(), penalty=nearest), "penalty")

    scene = stored.get()
    with side_by_side():
        if "noise" in shown:
            store = None if scene.shape == "own" else set_noise  # it would replace the visitor's own points
            label = t("playground.noise" if store else "playground.no_noise")
            controls.free_slider("noise", label, scene.noise, (0, MOST_NOISE, 0.01), store)
        if "penalty" in shown:
            scale = PENALTIES[0], PENALTIES[-1], 1
            controls.free_slider("penalty", t("playground.penalty"), scene.penalty, scale, set_penalty)


def buttons(stored: Setting[Scene], shown: Collection[str]) -> Markup:
    scene = stored.get()
    brushes = [
        _switch("brush", name, name == _brush(scene), style) for name, style in _brushes(scene).items()
    ]
    groups = {
        "shape": [_switch("shape", name, name == scene.shape) for name in SHAPES],
        "classes": [_switch("classes", str(count), count == scene.classes) for count in (2, 3)],
        "brush": brushes,
        "powers": [_switch("powers", name, name in scene.powers) for name in POWERS],
    }
    rows = [
        (tag("small", t(f"playground.{name}.label")), tag("div.row", group))
        for name, group in groups.items()
        if name in shown
    ]
    usable = {
        "again": bool(scene.dots),
        "clear": bool(scene.dots),
        "undo": undoing.previous(stored) is not None,
        "reset": scene != stored.default,
    }
    actions = [
        tag("button", t(f"playground.actions.{name}"), data_pick=name, disabled=None if is_usable else "")
        for name, is_usable in usable.items()
        if name in shown
    ]
    return tag("div.tools", rows, tag("div.row", actions)) if rows or actions else NOTHING


def gestures(scene: Scene, shown: Collection[str]) -> Json:
    """Without a brush, points can still be dragged."""
    moving = {"step": 0.005, "rise": 0.005, "lowest": -1, "highest": 1}
    if "brush" not in shown:
        return moving
    return moving | {"brush": _brush(scene), "spacing": ERASER / 3 if _brush(scene) == "erase" else _SPACING}


def on_event(stored: Setting[Scene], shown: Collection[str], event: Json) -> None:
    scene = stored.get()
    match event["type"]:
        case "stroke":
            scene, path = undoing.before_gesture(stored, event["gesture"]), event["path"]
            if _brush(scene) == "erase":
                changed = scene.erased(path)
            else:
                changed = scene.painted(path, int(_brush(scene)), holds_out="held_out" in shown)
            undoing.change(stored, changed, event["gesture"])
        case "move":
            undoing.change(stored, scene.moved(event["id"], event["x"], event["y"]), event.get("gesture"))
        case "remove":
            undoing.change(stored, scene.without(event["id"]))
        case "pick" if event["value"] == "undo":
            undoing.undo(stored)
        case "pick" if event["value"].startswith("brush "):
            settings.BRUSH.set(event["value"].removeprefix("brush "))
        case "pick":
            undoing.change(stored, _after(event["value"], scene, stored.default))


def _after(pick: str, scene: Scene, default: Scene) -> Scene:
    match pick.split():
        case ["shape", shape]:
            return replace(scene, shape=shape, draw=0, own=())
        case ["classes", count]:
            return replace(scene, classes=int(count))
        case ["powers", switched]:
            return replace(scene, powers=tuple(n for n in POWERS if (n in scene.powers) != (n == switched)))
        case ["again"]:
            return replace(scene, draw=scene.draw + 1)
        case ["clear"]:
            return replace(scene, shape="own", draw=0, own=())
    return default


def _brushes(scene: Scene) -> dict[str, str]:
    """Each with its style."""
    return {str(label): LETTER_STYLES[label] for label in range(scene.classes)} | {"erase": "plain"}


def _brush(scene: Scene) -> str:
    return settings.BRUSH.get() if settings.BRUSH.get() in _brushes(scene) else settings.BRUSH.default


def _switch(group: str, name: str, is_on: bool, style: str = "plain") -> Markup:
    words = t(f"playground.{group}.{name}")
    return tag(f"button.{style}", words, data_pick=f"{group} {name}", aria_pressed=str(is_on).lower())
