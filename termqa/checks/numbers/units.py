"""Whether two figures are in other units, and whether they are the same amount all the same."""

from itertools import product

from termqa.words.figures.figure import Figure
from termqa.words.figures.locales import FAHRENHEIT, Unit

# A converted value is rounded: 100 feet are 30 metres, and 10 miles may be 15 kilometres.
_ROUNDING = 0.08
_DEGREES_OF_ROUNDING = 1.5
# Weeks, months and years are not whole numbers of each other.
_CALENDAR_ROUNDING = 0.02


def is_imperial(figure: Figure) -> bool:
    return bool(figure.unit and all(unit.is_imperial for unit in figure.unit.units))


def is_a_length(figure: Figure) -> bool:
    return bool(figure.unit and figure.unit.measures("length"))


def share_a_unit(one: Figure, other: Figure) -> bool:
    return any(a == b for a, b in _unit_pairs(one, other))


def measure_alike(one: Figure, other: Figure) -> bool:
    return any(a.measures == b.measures for a, b in _unit_pairs(one, other))


def have_other_units(one: Figure, other: Figure) -> bool:
    """Whether two figures of one value plainly have different units."""
    if not one.unit or not other.unit or one.unit.is_doubtful or other.unit.is_doubtful:
        return False
    if "time" in (one.kind, other.kind):
        return False
    if any(
        a == b or (a.size and (a.measures, a.size) == (b.measures, b.size))
        for a, b in _unit_pairs(one, other)
    ):
        return False
    # A word after a figure may be the start of a longer unit, or no unit at all.
    return measure_alike(one, other) or (one.unit.is_symbol and other.unit.is_symbol)


def are_equivalent(one: Figure, other: Figure) -> bool:
    """Whether one figure is the other in another unit: 1.5 km and 1500 m, or 90 °F and 32 °C."""
    for a, b in _unit_pairs(one, other):
        if a != b and a.measures == b.measures and a.size:
            ours, theirs = _amount(one, a), _amount(other, b)
            if a.measures == "temperature":
                allowed = _DEGREES_OF_ROUNDING
            elif a.is_imperial or b.is_imperial:
                allowed = max(_ROUNDING * ours, min(_half_step(one, a), _half_step(other, b)))
            else:
                allowed = ours * (_CALENDAR_ROUNDING if a.measures == "time" else 1e-9)
            if abs(ours - theirs) <= allowed:
                return True
    return False


def may_be_exchanged(one: Figure, other: Figure) -> bool:
    """Whether two sums are in other currencies, and equal at some rate that is not absurd."""
    if share_a_unit(one, other) or not one.number:
        return False
    rate = float(other.number / one.number)
    return any(
        a.worth[0] / b.worth[1] <= rate <= a.worth[1] / b.worth[0]
        for a, b in _unit_pairs(one, other)
        if a.worth and b.worth
    )


def _unit_pairs(one: Figure, other: Figure) -> list[tuple[Unit, Unit]]:
    return list(product(one.unit.units, other.unit.units)) if one.unit and other.unit else []


def _amount(figure: Figure, unit: Unit) -> float:
    number = float(figure.number)
    if unit.measures != "temperature":
        return number * unit.size
    number = -number if figure.is_negative else number
    return (number - 32) * unit.size if unit.name == FAHRENHEIT else number


def _half_step(figure: Figure, unit: Unit) -> float:
    """How far off a figure may be by having been rounded to its last digit."""
    return unit.size * 10.0 ** int(figure.number.as_tuple().exponent) / 2
