"""Which columns hold the terms in a bank's table that has no header."""

import re
from statistics import mean

from termqa_importers.banks.statuses import status_named
from termqa_importers.headings import Column, Role
from termqa_importers.tables import Row, has_several

_ID = re.compile(r"[A-Za-z#]{0,4}[-_. ]?\d[\d.-]*")
_GRAMMAR = re.compile(r"(?:(?:n|v|m|f|adj|adv|pl|noun|verb|adjective|nom|verbe)\b[. ]*)+", re.I)
# With fewer rows, a column repeats itself by chance.
_FEWEST_TO_TELL = 6


def columns_by_content(rows: list[Row]) -> list[Column]:
    """The first two that look like terms. With only two columns there is no choice."""
    # A title may lie in a column of its own.
    full = [cells for _, cells in rows if has_several(cells)]
    full = full or [cells for _, cells in rows]
    texts: dict[int, list[str]] = {}
    for index in range(max(map(len, full))):
        column = (cells[index].strip() for cells in full if index < len(cells))
        if own := list(filter(None, column)):
            texts[index] = own
    columns = {index: Column(index, "other") for index in texts}
    candidates = list(texts)
    for index, own in texts.items():
        others = [texts[other] for other in candidates if other != index]
        is_in_question = len(candidates) > 2 and index in candidates[:2]
        if is_in_question and (role := _role(own, others, len(full))):
            columns[index] = Column(index, role)
            candidates.remove(index)
    sides: tuple[Role, ...] = ("source", "target")
    columns |= {i: Column(i, side) for i, side in zip(candidates, sides, strict=False)}
    return list(columns.values())


def _role(own: list[str], others: list[list[str]], rows: int) -> Role | None:
    """That of a column that holds no terms."""
    if all(map(_ID.fullmatch, own)):
        return "id"
    if all(map(_GRAMMAR.fullmatch, own)):
        return "grammar"
    if len(own) > 1 and all(map(status_named, own)):
        return "status"
    rivals = [texts for texts in others if 10 * len(set(texts)) >= 8 * rows]
    if rows < _FEWEST_TO_TELL or len(rivals) < 2:
        return None
    # A subject comes again and again, and a note is rare or long.
    if 3 * len(set(own)) <= len(own):
        return "id"
    is_long = mean(map(len, own)) > 2.5 * max(mean(map(len, texts)) for texts in rivals[:2])
    return "note" if is_long or 2 * len(own) <= rows else None
