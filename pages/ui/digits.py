"""Numbers as they are written on a board: a real minus sign, and never −0.000."""

import math

from logit_core.lessons.curve import Line


def fixed(value: float, decimals: int = 3) -> str:
    if not math.isfinite(value):
        return "—" if math.isnan(value) else "∞" if value > 0 else "−∞"
    return brief(value) if abs(value) >= 1e7 else f"{value:z.{decimals}f}".replace("-", "−")


def signed(value: float, decimals: int = 3) -> str:
    return ("+" if round(value, decimals) > 0 else "") + fixed(value, decimals)


def brief(value: float, digits: int = 3) -> str:
    """Significant digits, for numbers of any size."""
    if not math.isfinite(value):
        return fixed(value)
    if 10 ** (digits - 1) <= abs(value) < 1e7:
        return fixed(value, 0)
    mantissa, _, exponent = format(
        value, f".{digits - 1}e" if 0 < abs(value) < 0.001 else f"z.{digits}g"
    ).partition("e")
    power = str(int(exponent or 0)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return mantissa.replace("-", "−") + (f" × 10{power}" if exponent else "")


def percent(share: float, decimals: int = 1) -> str:
    return "—" if math.isnan(share) else f"{share:.{decimals}%}"


def chance(probability: float) -> str:
    """With its relation sign. A sigmoid never reaches 0 or 1, so we do not round to them."""
    return (
        "> 0.999" if probability >= 0.9995 else "< 0.001" if probability < 0.0005 else f"= {probability:.3f}"
    )


def plus(value: float, decimals: int = 3) -> str:
    """As the next term of a sum."""
    return f"{'−' if round(value, decimals) < 0 else '+'} {fixed(abs(value), decimals)}"


def formula(line: Line, x: str, decimals: int = 4) -> str:
    slope = (
        fixed(line.slope, decimals) if not 0 < abs(line.slope) < 10 ** (1 - decimals) else brief(line.slope)
    )
    return f"{slope} × {x} {plus(line.intercept, decimals)}"
