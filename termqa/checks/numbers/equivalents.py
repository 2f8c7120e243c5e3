"""The ways in which a text may say what a figure says, without having that figure."""

import re
from decimal import Decimal

from termqa.checks.numbers.sides import MOST_CANDIDATES, FigureSide
from termqa.checks.numbers.units import are_equivalent, share_a_unit
from termqa.words.figures.figure import Figure

_HALF = Decimal("0.5")


def without_joined(
    figures: list[Figure], other: FigureSide, others: list[Figure]
) -> tuple[list[Figure], list[Figure]]:
    """Set aside the figures that the other side has in parts, and those parts among its `others`.

    17.30 may be 17 h 30, 1200 may be 12:00, and 28.8.09 may be 28 August 2009.
    """
    joined, parts = set(), set[Figure]()
    for figure in figures:
        found = [_part_in(other, part) for part in _parts(figure)]
        is_time = bool(found) and any(part.is_hour for part in found[0])
        if found and all(found) and (is_time or not figure.digits.isdigit()):
            joined.add(figure)
            parts.update(*found)
    return [f for f in figures if f not in joined], [f for f in others if f not in parts]


def _parts(figure: Figure) -> tuple[Decimal, ...]:
    if figure.digits.isdigit() and len(figure.digits) == 4:
        hour, minute = divmod(figure.number, 100)
        return (hour, minute) if minute else (hour,)
    return () if "000" in figure.digits else figure.parts


def _part_in(side: FigureSide, part: Decimal) -> list[Figure]:
    months = [month for month in side.figures.months[:MOST_CANDIDATES] if month.number == part]
    years = [f for century in (1900, 2000) for f in side.by_value.get(part + century, ())[:1]]
    dated = [*months, *(year for year in years if year.kind == "date")]
    return side.by_value.get(part, dated)[:MOST_CANDIDATES]


def is_said_otherwise(figure: Figure, side: FigureSide, other: FigureSide) -> bool:
    """Whether the other side has a figure in words, in code, or as an amount that is the same."""
    runs = set(re.findall(r"\d+", figure.digits))
    if (runs and runs <= other.hidden) or side.text[
        figure.place[0] - 1 : figure.place[1]
    ] in other.hidden:
        return True
    if other.in_words(figure) or _is_spelled_in_pieces(figure, other):
        return True
    others = [*other.written[:MOST_CANDIDATES], *other.figures.spelled[:MOST_CANDIDATES]]
    # "20 km (15 mi)" does not excuse "20 km (13 mi)".
    may_be_converted = all(
        side.in_digits(f) for f in others if f.digits and share_a_unit(figure, f)
    )
    return any(
        (may_be_converted and are_equivalent(figure, another))
        or _stands_for(figure, another, other)
        or _stands_for(another, figure, side)
        for another in others
    )


def _is_spelled_in_pieces(figure: Figure, side: FigureSide) -> bool:
    """As in "three and a half million", "une centaine de millions", or "half" for 50%."""
    if not isinstance(figure.values[0], Decimal) or figure.number > 10**15:
        return False
    if figure.unit and figure.number in (25, 50) and figure.unit.measures("share"):
        return side.has(figure.number / 100)
    whole, fraction = divmod(figure.number / figure.scale, 1)
    has_scale = figure.scale == 1 or side.has(figure.scale)
    if fraction:
        return (
            fraction == _HALF and side.has(_HALF) and (side.has(whole) or whole < 2) and has_scale
        )
    is_spelled = side.has(whole) and whole not in side.by_value
    return figure.scale > 1 and has_scale and is_spelled


def _stands_for(figure: Figure, short: Figure, side: FigureSide) -> bool:
    """Whether a `short` figure, with the words of its side, stands for a fuller one."""
    if not isinstance(figure.values[0], Decimal) or not isinstance(short.values[0], Decimal):
        return False
    ways = _is_in_year, _is_same_hour, _lacks_a_half, _has_scale_apart
    return any(way(figure, short, side) for way in ways)


def _is_in_year(year: Figure, short: Figure, side: FigureSide) -> bool:
    """1967 is ’67, the 1980s are the 80s of the 20th century, and the 1800s the 19th century.

    In Thailand it is 2510.
    """
    if year.is_year and short.number == year.number + side.locale.extras.years_ahead:
        return True
    if not year.is_year or len(short.digits) > 2:
        return False
    century, rest = divmod(year.number, 100)
    if short.number == century + 1 and not rest % 10:
        return not rest or side.has(rest)
    return short.number == rest and (len(short.digits) == 2 or (rest > 0 and not rest % 10))


def _is_same_hour(time: Figure, short: Figure, side: FigureSide) -> bool:
    """17:00 is five, where the clock has twelve hours or the text speaks of the afternoon."""
    if not (time.is_hour or short.is_hour) or short.number + 12 not in time.values:
        return False
    if short.is_loose or short.number > 12:
        return False
    is_bare = short.role != "hour" and side.locale.has_twelve_hours
    return is_bare or side.figures.speaks_of_afternoon


def _lacks_a_half(figure: Figure, short: Figure, side: FigureSide) -> bool:
    """7.5 million is "7 millions et demi"."""
    return figure.number == short.number + figure.scale / 2 and short.number > 0 and side.has(_HALF)


def _has_scale_apart(figure: Figure, short: Figure, side: FigureSide) -> bool:
    """Swahili puts a scale before its figure. In an unknown language, any word may be one."""
    if not short.digits or not short.number or figure.number < 1000 * short.number:
        return False
    scale = figure.number / short.number
    if not side.locale.is_known:
        return scale == figure.scale
    words = side.figures.spelled[:MOST_CANDIDATES]
    return any(w.number == scale and 0 <= short.place[0] - w.place[1] <= 1 for w in words)
