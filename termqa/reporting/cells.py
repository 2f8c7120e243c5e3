"""Users' text as a spreadsheet can hold it."""

import re

from termqa_importers.tables import LONGEST_CELL
from termqa_importers.xml_files import CONTROL_SYMBOLS

CUT = " […cut]"
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def shown(text: str) -> str:
    """Fit a text for a cell: a control character becomes its symbol, ␛, and excess is cut."""
    text = _CONTROLS.sub(lambda control: symbol(control[0]), text)
    if len(text) > LONGEST_CELL // 2 and len(units := text.encode("utf-16-le")) > 2 * LONGEST_CELL:
        return units[: 2 * (LONGEST_CELL - len(CUT))].decode("utf-16-le", "ignore") + CUT
    return text


def symbol(control: str) -> str:
    return chr(CONTROL_SYMBOLS + ord(control)) if control < " " else "\ufffd"


def as_meant(correction: str, original: str) -> str:
    """Give a correction the control characters and outer spaces that a cell could not show."""
    for control in set(_CONTROLS.findall(original)):
        correction = correction.replace(symbol(control), control)
    if not original.strip():
        return correction
    start, end = len(original) - len(original.lstrip()), len(original.rstrip())
    return original[:start] + correction.strip() + original[end:]
