"""Settled entries as TBX 2, the version that most CAT tools import."""

import re
from collections.abc import Iterator, Sequence
from xml.sax.saxutils import escape

from termqa_importers.banks import settled
from termqa_importers.records import Entry, Languages, Status, Term

_START = """<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX" xml:lang="{}">
<martifHeader><fileDesc><sourceDesc><p>Exported by termqa</p></sourceDesc></fileDesc></martifHeader>
<text><body>"""
_END = "</body></text>\n</martif>\n"
_STATUSES: dict[Status, str] = {
    "preferred": "preferredTerm-admn-sts",
    "keep": "preferredTerm-admn-sts",
    "allowed": "admittedTerm-admn-sts",
    "forbidden": "deprecatedTerm-admn-sts",
    "deprecated": "supersededTerm-admn-sts",
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_tbx(entries: Sequence[Entry], languages: Languages) -> bytes:
    tags = languages.filled_from(settled.UNNAMED)
    lines = (line for entry in entries for line in _concept(entry, tags))
    return _NOT_IN_XML.sub("\ufffd", "\n".join([_START.format(tags.source), *lines, _END])).encode()


def _concept(entry: Entry, tags: Languages) -> Iterator[str]:
    fields = settled.as_fields(entry) | {"languages": " ".join(tags.pair), "from": entry.location}
    yield "<termEntry>"
    for name, value in fields.items():
        yield f'  <admin type="termqa-{name}">{escape(value)}</admin>'
    if entry.note:
        yield f"  <note>{escape(entry.note)}</note>"
    # TBX asks for one term at least.
    sources = entry.source or (() if entry.target else (Term(""),))
    for tag, terms in zip(tags.pair, (sources, entry.target), strict=True):
        if terms:
            yield f'  <langSet xml:lang="{tag}">'
            yield from (f"    <tig>{_term(term, entry.part_of_speech)}</tig>" for term in terms)
            yield "  </langSet>"
    yield "</termEntry>"


def _term(term: Term, part_of_speech: str) -> str:
    notes = {
        "partOfSpeech": part_of_speech,
        "administrativeStatus": _STATUSES[term.status],
        "termqa-status": term.status if term.status in ("keep", "forbidden") else "",
    }
    return f"<term>{escape(term.text)}</term>" + "".join(
        f'<termNote type="{name}">{escape(value)}</termNote>'
        for name, value in notes.items()
        if value
    )
