"""A scene of the playground, spelled for a link: moons,2,0.2,0,-4,product:squares, then any own points."""

from logit_core.lessons.playground import PENALTIES, POWERS
from logit_core.lessons.scenes import MOST_DOTS, MOST_NOISE, SHAPES, Dot, Scene
from pages.state.setting import Setting


def scene(name: str, default: Scene) -> Setting[Scene]:
    return Setting(name, default, _parse, _spell)


def _spell(scene: Scene) -> str:
    head = (
        f"{scene.shape},{scene.classes},{scene.noise:g},{scene.draw},{scene.penalty},{':'.join(scene.powers)}"
    )
    return head + "".join(f",{dot.x1:g}:{dot.x2:g}:{dot.label}:{dot.is_held_out:d}" for dot in scene.own)


def _parse(text: str) -> Scene:
    shape, classes, noise, draw, penalty, powers, *dots = text.split(",")
    switched_on = tuple(name for name in powers.split(":") if name)
    own = tuple(map(_parse_dot, dots[: MOST_DOTS + 1]))
    scene = Scene(shape, int(classes), float(noise), int(draw), int(penalty), switched_on, own)
    is_sound = (
        scene.shape in (*SHAPES, "own")
        and scene.classes in (2, 3)
        and 0 <= scene.noise <= MOST_NOISE
        and 0 <= scene.draw < 1e9
        and scene.penalty in PENALTIES
        and set(scene.powers) <= set(POWERS)
        and len(own) <= MOST_DOTS
        and all(abs(dot.x1) <= 1 and abs(dot.x2) <= 1 and dot.label in range(3) for dot in own)
    )
    if not is_sound:
        raise ValueError(text)
    return scene


def _parse_dot(text: str) -> Dot:
    x1, x2, label, is_held_out = text.split(":")
    return Dot(float(x1), float(x2), int(label), is_held_out == "1")
