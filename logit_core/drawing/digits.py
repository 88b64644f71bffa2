"""Numbers as they are written on a board: a real minus sign, and never −0.000."""

import math

from logit_core.lessons.curve import Line


def fixed(value: float, decimals: int = 3) -> str:
    if math.isnan(value):
        return "—"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if abs(value) >= 1e7:
        return brief(value)
    return f"{value:z.{decimals}f}".replace("-", "−")


def signed(value: float, decimals: int = 3) -> str:
    return ("+" if round(value, decimals) > 0 else "") + fixed(value, decimals)


def brief(value: float, digits: int = 3) -> str:
    """Significant digits, for numbers of any size."""
    if not math.isfinite(value) or 10 ** (digits - 1) <= abs(value) < 1e7:
        return fixed(value, 0)
    spelled = f"{value:.{digits - 1}e}" if 0 < abs(value) < 0.001 else f"{value:z.{digits}g}"
    mantissa, _, exponent = spelled.partition("e")
    return mantissa.replace("-", "−") + (f" × 10{raised(int(exponent))}" if exponent else "")


def raised(exponent: int) -> str:
    return str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def ratio(value: float) -> str:
    """An odds ratio says something by how far it is from 1, so that distance keeps two digits."""
    distance = abs(value - 1)
    if 1e-14 < distance < 0.1:
        return fixed(value, 1 - math.floor(math.log10(distance)))
    return fixed(value, 2) if 0.1 <= value < 100 else brief(value)


def percent(share: float, decimals: int = 1) -> str:
    return "—" if math.isnan(share) else f"{share:.{decimals}%}"


def chance(probability: float) -> str:
    """With its relation sign. A sigmoid never reaches 0 or 1, so we do not round to them."""
    if probability >= 0.9995:
        return "> 0.999"
    if probability < 0.0005:
        return "< 0.001"
    return f"= {probability:.3f}"


def plus(value: float, decimals: int = 3) -> str:
    """As the next term of a sum."""
    return f"{'−' if round(value, decimals) < 0 else '+'} {fixed(abs(value), decimals)}"


def formula(line: Line, x: str, decimals: int = 4) -> str:
    is_tiny = 0 < abs(line.slope) < 10 ** (1 - decimals)
    slope = brief(line.slope) if is_tiny else fixed(line.slope, decimals)
    return f"{slope} × {x} {plus(line.intercept, decimals)}"
