"""Writes new translations into a PO file, but none that msgfmt would reject.

For one fault, msgfmt rejects the whole catalogue.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from termqa_importers.jobs.po_entries import PoEntry, entries_in, quoted
from termqa_importers.jobs.po_formats import format_fault
from termqa_importers.jobs.po_plurals import PluralRule
from termqa_importers.patches import Edits, Patch, RefusalError
from termqa_importers.text_files import lines_of

# A line of about gettext's width, whose text goes on in the next with no line break of its own.
_WRAPPED_LINE = re.compile(r'^".{20,77}(?<!\\n)"\r?\n"', re.MULTILINE)
_FUZZY = "its entry is marked fuzzy, so gettext will still leave it out"
_NO_FIRST_FORM = "its first plural form is empty, so gettext will still leave it out"


def rewrite_po(
    path: Path, encoding: str, charset: str, rule: PluralRule, content: bytes, edits: Edits
) -> bytes:
    """`encoding` is the one that the file is in, and `charset` the one that its header names."""
    # Under a header that names none, gettext 0.25 takes ASCII, and nothing else.
    is_undeclared = not charset and content.isascii()
    if is_undeclared or (encoding.startswith("utf-8") and charset[:5] not in ("", "utf-8")):
        for position in edits.texts:
            with edits.trying(position) as new:
                if remark := _under_wrong_charset(new, charset):
                    edits.remarks[position] = remark

    def patches(text: str) -> Iterator[Patch]:
        line_end = "\r\n" if "\r\n" in text else "\n"
        counter, is_wrapped = count(), bool(_WRAPPED_LINE.search(text))
        for entry in entries_in(path, lines_of(text), encoding):
            fields = {} if entry.is_header else {next(counter): f for f in entry.translations}
            if any(position in edits for position in fields):
                _check_entry(entry, list(fields), rule, edits)
            for position in filter(edits.__contains__, fields):
                field = fields[position]
                column = field.start - text.rfind("\n", 0, field.start) - 1 if is_wrapped else None
                yield Patch(field.start, field.end, quoted(edits.texts[position], line_end, column))

    return edits.patch(content, encoding, patches)


def _under_wrong_charset(new: str, charset: str) -> str:
    """Refuse UTF-8 that msgfmt cannot read byte by byte in the charset, and remark on any other."""
    if new.isascii():
        return ""
    problem = f"the file is in UTF-8 but its header names {charset or 'no charset'}"
    cure = "change the header to charset=UTF-8"
    with suppress(UnicodeError):
        if len(new.encode().decode(charset or "ascii")) == len(new.encode()):
            return f"{problem}, so gettext will garble this text until you {cure}"
    raise RefusalError(f"{problem}, so msgfmt would reject this text; {cure}")


def _check_entry(entry: PoEntry, positions: list[int], rule: PluralRule, edits: Edits) -> None:
    """Refuse or remark on the edits of an entry, whose forms are at these positions."""
    old = [field.text for field in entry.translations]
    is_fuzzy = "fuzzy" in entry.flags

    def new(form: int) -> str:
        return edits.texts[positions[form]] if positions[form] in edits else old[form]

    for form in (form for form, position in enumerate(positions) if position in edits):
        with edits.trying(positions[form]) as text:
            if lacking := re.search("[\0\x04]", text):
                raise RefusalError(f"a PO file cannot hold {lacking[0]!r}")
            is_checked = text or (new(0) and not is_fuzzy)
            if is_checked and (fault := _fault(entry, rule, form, old[form], text)):
                raise RefusalError(fault)
    # An entry counts as untranslated until its first form has a text. Then all its forms count.
    if "msgid_plural" in entry.fields and new(0) and not old[0] and not is_fuzzy:
        with edits.trying(positions[0]):
            _check_all_forms(entry, rule, [new(form) for form in range(len(old))])
    for position in filter(edits.__contains__, positions):
        if edits.texts[position] and (is_fuzzy or not new(0)):
            edits.remarks[position] = _FUZZY if is_fuzzy else _NO_FIRST_FORM


def _check_all_forms(entry: PoEntry, rule: PluralRule, texts: list[str]) -> None:
    if rule.count != len(texts):
        raise RefusalError(f"the header has no Plural-Forms rule for its {len(texts)} forms")
    if _line_break_fault(entry.text("msgid"), "", entry.text("msgid_plural")):
        raise RefusalError(
            "its two sources differ in a line break at one end, which msgfmt rejects"
        )
    for form, text in enumerate(texts):
        if fault := _fault(entry, rule, form, "", text):
            cure = f"mend it first ({fault})" if text else "translate it first"
            raise RefusalError(f"msgfmt would then reject the plural form [{form}]; {cure}")


def _fault(entry: PoEntry, rule: PluralRule, form: int, earlier: str, new: str) -> str:
    """Say what msgfmt would reject in a form, unless the `earlier` text had the same fault."""
    singular = entry.text("msgid")
    # msgfmt compares the placeholders of every form with the plural's.
    source = entry.text("msgid_plural") or singular
    may_omit = rule.may_omit_count(entry, form)
    return _line_break_fault(singular, earlier, new) or format_fault(
        entry.flags, source, earlier, new, may_omit
    )


def _line_break_fault(source: str, earlier: str, new: str) -> str:
    for end, has in (("start", str.startswith), ("end", str.endswith)):
        if all(has(new, "\n") != has(model, "\n") for model in (source, earlier or source)):
            return f"it has to {end} with a line break if and only if its source does"
    return ""
