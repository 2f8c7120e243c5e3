"""Which stretches of an XLIFF 2 unit are not to be translated.

A unit inherits `translate`, and a mark changes it for its own stretch. One that is written as a
start and an end, <sm/> and <em/>, may run on into the unit's later segments.
"""

from functools import lru_cache

from termqa_importers.xml_files import Element, name_of


class Protection:
    """Follows the marks through a text, and says whether it is protected at the place reached."""

    def __init__(self, open_marks: dict[object, bool]) -> None:
        # Whether each protects, from the unit itself to the innermost.
        self._open = dict(open_marks)

    @property
    def holds(self) -> bool:
        return next(reversed(self._open.values()))

    def passes(self, mark: Element) -> bool:
        """Move past a mark, or an edge of one. Say whether it has any bearing on protection."""
        name = name_of(mark)
        key = mark if name == "mrk" else mark.get("startRef" if name == "em" else "id", "")
        if key in self._open:
            del self._open[key]
        elif name != "em" and mark.get("translate"):
            self._open[key] = mark.get("translate") == "no"
        else:
            return False
        return True

    def copy(self) -> "Protection":
        return Protection(self._open)


def is_protected(unit: Element) -> bool:
    inherited = (element.get("translate") for element in (unit, *unit.iterancestors()))
    return next(filter(None, inherited), "yes") == "no"


def protection_at(side: Element) -> Protection | None:
    """The protection at the start of a source or target, if marks in its unit make it vary."""
    unit = next(side.iterancestors("{*}unit"), None)
    found = None if unit is None else _at_each_side(unit).get(side)
    return found.copy() if found else None


@lru_cache(1)
def _at_each_side(unit: Element) -> dict[Element, Protection]:
    marks = unit.iter("{*}sm", "{*}mrk")
    if not any(mark.get("translate") for mark in marks):
        return {}
    starts = {}
    for name in ("source", "target"):
        protection = Protection({unit: is_protected(unit)})
        for side in unit.iterfind(f"*/{{*}}{name}"):
            starts[side] = protection.copy()
            for mark in side.iter("{*}sm", "{*}em"):
                protection.passes(mark)
    return starts
