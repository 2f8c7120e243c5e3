"""Jobs in gettext PO."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from termqa_importers.errors import reading
from termqa_importers.jobs.aligned_text import job_and_side
from termqa_importers.jobs.po_entries import Field, PoEntry, entries_in, quoted
from termqa_importers.jobs.po_formats import check_compiles
from termqa_importers.languages import is_well_known, loose_tag
from termqa_importers.patches import Edits, Patch
from termqa_importers.records import Document, Languages, Segment, Selection
from termqa_importers.text_files import encoding_of, lines_of, read_lines

_CHARSET = re.compile(rb'"Content-Type:[^"]*charset=([\w.:-]+)', re.IGNORECASE)


def read_po(path: Path, selection: Selection) -> list[Document]:
    charset = _charset(path)
    encoding = encoding_of(path, charset)

    def entries() -> Iterator[PoEntry]:
        return entries_in(path, read_lines(path, charset), encoding)

    first = next(entries(), None)
    header = first.text("msgstr") if first and first.is_header else ""
    return [
        Document(
            str(path),
            path,
            _languages(path, header, selection.languages),
            lambda: (segment for segment, _, _ in _segments(entries())),
            partial(_rewrite, path, encoding),
        )
    ]


def _charset(path: Path) -> str:
    """Read the header's charset, or "" if it is none, as in a template."""
    with reading(path), path.open("rb") as file:
        declared = _CHARSET.search(file.read(100_000))
    with suppress(LookupError, UnicodeError):
        name = codecs.lookup(declared[1].decode()).name if declared else ""
        return name if name and b"msgid".decode(name, "replace") == "msgid" else ""
    return ""


def _languages(path: Path, header: str, wanted: Languages) -> Languages:
    """Take the languages from the header, or else the user, or else names."""
    fields = {k.lower(): v.strip() for k, _, v in (n.partition(":") for n in header.splitlines())}
    folder = path.absolute().parent
    hints = (
        fields.get("x-poedit-language", ""),
        job_and_side(path.with_suffix(""))[1],
        fields.get("language-team", "").partition("<")[0],
        folder.parent.name if folder.name == "LC_MESSAGES" else folder.name,
    )
    hinted = next(filter(is_well_known, map(loose_tag, hints)), "")
    return Languages(
        loose_tag(fields.get("x-source-language", "")) or wanted.source or "en",
        loose_tag(fields.get("language", "")) or wanted.target or hinted,
    )


def _segments(entries: Iterable[PoEntry]) -> Iterator[tuple[Segment, PoEntry, Field]]:
    """Give a segment for each plural form, numbered as in PO editors."""
    for number, entry in enumerate((entry for entry in entries if not entry.is_header), 1):
        forms = entry.translations
        for form, field in enumerate(forms):
            is_plural = form > 0 or len(forms) == 1
            source = (is_plural and entry.text("msgid_plural")) or entry.text("msgid")
            status = "translated" if field.text else ""
            if "fuzzy" in entry.flags:
                status = "fuzzy"
            name = f"{number}[{form}]" if form else str(number)
            yield Segment(name, source, field.text, status=status, is_extra=form > 0), entry, field


def _rewrite(path: Path, encoding: str, content: bytes, edits: Edits) -> bytes:
    def patches(text: str) -> Iterator[Patch]:
        line_end = "\r\n" if "\r\n" in text else "\n"
        segments = _segments(entries_in(path, lines_of(text), encoding))
        for position, (segment, entry, field) in enumerate(segments):
            if position in edits:
                with edits.trying(position) as new:
                    check_compiles(segment, entry.flags, "msgid_plural" in entry.fields, new)
                    yield Patch(field.start, field.end, quoted(new, line_end))

    return edits.patch(content, encoding, patches)
