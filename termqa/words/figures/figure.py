"""One number of a text, with all that the words around it say of it."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from termqa.words.figures.locales import UnitName

Span = tuple[int, int]
# A number, or the parts of a version or section such as 1.2.3.
Value = Decimal | tuple[Decimal, ...]


class Figure(Struct, eq=False):
    """A number in a text. Its `span` takes in its unit, or the whole date, time or code."""

    values: list[Value]
    span: Span
    # Where the number itself is, and its digits if it is not spelled out.
    place: Span
    digits: str = ""
    kind: Literal["number", "date", "time", "code"] = "number"
    role: Literal["", "month", "hour", "minute"] = ""
    unit: UnitName | None = None
    # Other figures that may stand for it: 2,000,000 for the 2 of "2 to 3 million".
    stand_ins: list[Decimal] = []
    # It may be several numbers in truth: 17.30, or 10 100.
    parts: tuple[Decimal, ...] = ()
    # Its value if its point or comma were another locale's.
    misread: Decimal | None = None
    # What its words multiply it by, and what they may: the m of 5m is a million or a metre.
    scale: Decimal = Decimal(1)
    possible_scale: Decimal = Decimal(1)
    is_negative: bool = False
    # A translation need not show it, as with the minutes of 5:00.
    is_optional: bool = False
    # Something merely looks like this number, so it can excuse a figure but is never quoted.
    is_loose: bool = False

    @property
    def number(self) -> Decimal:
        """Its likeliest value, or the first part of a version."""
        return self.values[0] if isinstance(self.values[0], Decimal) else self.values[0][0]

    @property
    def is_hour(self) -> bool:
        units = self.unit.units if self.unit else ()
        return self.role == "hour" or any(unit.name == "duration-hour" for unit in units)

    @property
    def is_year(self) -> bool:
        return len(self.digits) == 4 and self.digits.isdigit() and 1000 <= self.number <= 2100
