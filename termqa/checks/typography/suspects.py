"""Finds, in all of a batch's translations at once, the few that may have a fault of typography."""

from collections.abc import Sequence

import numpy as np

from termqa.checks.screening import Joined
from termqa.checks.typography.brackets import BRACKETS, QUOTES
from termqa.checks.typography.spacing import COMMAS, STOPS
from termqa.matching.ranges import Numbers
from termqa.words.punctuation import Punctuation

_SPACE, _NO_BREAK, _CASE_BIT = 0x20, 0xA0, 0x20
_FIRST_LETTER, _LONGEST_WORD = ord("A"), 100
_HIDING = list(map(ord, '>")}]_* \n'))


def _table(values: dict[str, int]) -> Numbers:
    table = np.zeros(0x10001, np.int64)
    table[list(map(ord, values))] = list(values.values())
    return table


# Each kind of bracket has a weight of its own, so a row's sum is zero if each kind pairs up.
_WEIGHTS = _table(
    {mark: 64**kind for kind, (marks, _) in enumerate(BRACKETS) for mark in marks}
    | {mark: -(64**kind) for kind, (_, marks) in enumerate(BRACKETS) for mark in marks}
)
_QUOTES = _table(dict.fromkeys(QUOTES, 1))
_PAUSES = _table(dict.fromkeys(COMMAS + STOPS, 1))
_IS_MARK = (_WEIGHTS | _QUOTES | _PAUSES | _table(dict.fromkeys("?!:;'¿¡*", 1))) != 0
# Up to Arabic: later scripts may put no space after a comma.
_IS_LETTER = np.array([chr(code).isalpha() for code in range(0x650)] + [False])


class Suspects:
    """The rows to read for each kind of fault."""

    def __init__(self, side: Joined, habits: Punctuation) -> None:
        self._joined = side
        self._codes = codes = side.codes
        self._habits = habits
        is_gap = (codes <= _SPACE) | (codes == _NO_BREAK)
        self._gaps = np.flatnonzero(is_gap)
        # Looking a character up costs more than comparing it, so a to z leave first.
        others = np.flatnonzero(~is_gap & (codes - ord("a") >= 26))
        self._marks = others[_IS_MARK.take(codes[others], mode="clip")]
        # Markup may stand anywhere between the characters that are looked for.
        self._with_markup = side.rows_with(("<", r"\{", r"%[\w(]", r"\[(?:\d\}|\[)", "&", "__"))

    def doubled_words(self) -> set[int]:
        codes, gaps = self._codes, self._gaps[:-2]
        ends, lengths = gaps[1:], np.diff(gaps) - 1
        starts = ends - lengths
        # Pass over a bracket or a quotation mark before the word.
        starts += _IS_MARK.take(codes[starts], mode="clip")
        shifts = ends + 1 - starts
        # Compare each word with what follows it: the last letter, and then the first three.
        for step in (_LONGEST_WORD, 0, 1, 2):
            places = np.minimum(starts + step, ends - 1)
            one, other = codes[places], codes.take(places + shifts, mode="clip")
            same = (one | _CASE_BIT) == (other | _CASE_BIT)
            # Beyond Latin-1, a capital is not always one bit from its small letter.
            same |= (places == starts) & (one > 0xFF) & (abs(one.astype(np.int64) - other) <= 0x50)
            starts, ends, shifts = starts[same], ends[same], shifts[same]
        after = codes.take(ends + shifts, mode="clip")
        is_whole = (ends > starts) & ((after < _FIRST_LETTER) | (after > ord("z")))
        return self._joined.rows_at(starts[is_whole]) | self._with_markup

    def spaces(self) -> set[int]:
        codes, gaps, marks = self._codes, self._gaps, self._marks
        doubled = gaps[1:][np.diff(gaps) == 1]
        pauses = marks[_PAUSES[codes[marks]] > 0]
        before, after = codes[pauses - 1], codes[pauses + 1]
        is_odd = (before == _SPACE) | (before == _NO_BREAK)
        follows, precedes, is_third = (
            _PAUSES.take(codes[pauses + step], mode="clip") > 0 for step in (-1, 1, 2)
        )
        is_odd |= precedes & ~follows & ~is_third
        is_odd |= _IS_LETTER.take(after, mode="clip") & (codes[pauses - 2] >= _FIRST_LETTER)
        places = np.concatenate([doubled[codes[doubled] > 0], pauses[is_odd]])
        return self._joined.rows_at(places) | self._with_markup

    def french_spaces(self) -> set[int]:
        codes, marks, habits = self._codes, self._marks, self._habits
        kinds, before = codes[marks], codes[marks - 1]
        is_odd = np.isin(kinds, list(map(ord, habits.no_break_before))) & (before == _SPACE)
        is_odd |= np.isin(kinds, list(map(ord, habits.space_before))) & (before != _NO_BREAK)
        return self._joined.rows_at(marks[is_odd])

    def endings(self, sources: Sequence[str]) -> set[int]:
        """The rows whose sides end differently, or in something that may hide the last mark."""
        wanted = np.array([ord(source[-1]) if source else 0 for source in sources], np.int64)
        is_odd = (wanted != self._codes[self._joined.ends - 1]) | np.isin(wanted, _HIDING)
        return set(np.flatnonzero(is_odd).tolist())

    def questions(self) -> set[int]:
        return self._joined.rows_with((r"\?", "!"))

    def brackets(self) -> set[int]:
        kinds, ends = self._codes[self._marks], self._joined.ends
        last_marks = self._marks.searchsorted(ends)
        depths, quotes = (np.append(0, table[kinds].cumsum()) for table in (_WEIGHTS, _QUOTES))
        bounds = np.append(0, last_marks)
        is_odd = np.diff(depths[bounds]) | np.diff(quotes[bounds]) % 2
        closes_early = depths[1:] < depths[bounds[:-1]].repeat(np.diff(bounds))
        return {*np.flatnonzero(is_odd).tolist(), *self._joined.rows_at(self._marks[closes_early])}
