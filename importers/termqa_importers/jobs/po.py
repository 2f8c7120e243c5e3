"""Jobs in gettext PO."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from termqa_importers.errors import reading
from termqa_importers.jobs.aligned_text import job_and_side
from termqa_importers.jobs.po_edits import rewrite_po
from termqa_importers.jobs.po_entries import PoEntry, entries_in
from termqa_importers.jobs.po_plurals import PluralRule, plural_rule
from termqa_importers.languages import is_well_known, loose_tag
from termqa_importers.records import Document, Languages, Segment, Selection
from termqa_importers.text_files import encoding_of, read_lines

_CHARSET = re.compile(rb'(?:"|\\n)Content-Type:[^"]*charset=([\w.:-]+)', re.IGNORECASE)


def read_po(path: Path, selection: Selection) -> list[Document]:
    charset = _charset(path)
    header = _header(path, encoding_of(path, charset))
    languages = _languages(path, header, selection.languages)
    encoding = encoding_of(path, charset, languages.pair)
    rule = plural_rule(header)
    return [
        Document(
            str(path),
            path,
            languages,
            lambda: _segments(_entries(path, encoding), rule),
            partial(rewrite_po, path, encoding, charset if header else encoding, rule),
        )
    ]


def po_entries(path: Path, languages: Languages) -> Iterator[PoEntry]:
    """Read the entries with their flags and comments, which a term bank needs."""
    return _entries(path, encoding_of(path, _charset(path), languages.pair))


def _entries(path: Path, encoding: str) -> Iterator[PoEntry]:
    return entries_in(path, read_lines(path, encoding), encoding)


def _header(path: Path, encoding: str) -> str:
    first = next(_entries(path, encoding), None)
    return first.text("msgstr") if first and first.is_header else ""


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


def _segments(entries: Iterable[PoEntry], rule: PluralRule) -> Iterator[Segment]:
    """Give a segment for each plural form, numbered as in PO editors."""
    for number, entry in enumerate((entry for entry in entries if not entry.is_header), 1):
        is_plural = "msgid_plural" in entry.fields
        for form, field in enumerate(entry.translations):
            status = "translated" if field.text else ""
            if "fuzzy" in entry.flags:
                status = "fuzzy"
            name, source = f"{number}[{form}]" if form else str(number), rule.source(entry, form)
            yield Segment(
                name,
                source,
                field.text,
                status=status,
                is_extra=form > 0,
                context=entry.text("msgctxt"),
                plural_form=form if is_plural else None,
                count_is_optional=is_plural and rule.may_omit_count(entry, form),
            )
