"""Finds a word that was typed twice."""

import re
from collections.abc import Iterator
from itertools import islice

from termqa.checks.typography.texts import Pair
from termqa.findings import Finding, Severity
from termqa.words.markup import TAG
from termqa.words.tokens import UNSPACED_RUN

_JOINED = r"\w'’\-‑/\\@\u0300-\u036f\u0900-\u0dff\ufffc"
_DOUBLED = re.compile(
    rf"(?<![{_JOINED}.&])([^\W\d_]++){TAG}*+[ \u00a0]{{1,2}}{TAG}*+(\1)(?![{_JOINED}]|\.\w)",
    re.IGNORECASE,
)
_REPEATED = re.compile(r"\b([^\W\d_]++)\W{1,3}\1\b", re.IGNORECASE)
_CONTEXT, _MOST = 30, 20


def doubled_words(pair: Pair) -> Iterator[Finding]:
    slips = [f for f in islice(_DOUBLED.finditer(pair.target), _MOST) if _is_a_slip(f, pair)]
    if not slips or _REPEATED.search(pair.source.replace(TAG, "")):
        return
    for found in slips:
        first, second = found.groups()
        # A label or a name may follow the same word as a common one: "the menu Menu".
        may_be_a_label = second != second.lower() and (first != second or TAG in found[0])
        severity: Severity | None = "note" if may_be_a_label or not pair.habits.may_double else None
        reason = f"“{first}” is typed twice"
        yield pair.finding("doubled-word", reason, found.span(), severity, f"{first} {second}")


def _is_a_slip(found: re.Match[str], pair: Pair) -> bool:
    word = found[1]
    # A letter may be a name, as in the Spanish "de A a Z".
    if UNSPACED_RUN.match(word) or (len(word) == 1 and not found[0].islower()):
        return False
    # Spaces also hide a line break that is written as \n.
    if "\\" in pair.written_target[slice(*found.span())]:
        return False
    before = pair.target[max(0, found.start() - _CONTEXT) : found.end(1)].replace(TAG, "")
    allowed = pair.habits.may_double
    return not (allowed and re.search(rf"(?:\b|(?=\W))(?:{allowed})$", before.lower()))
