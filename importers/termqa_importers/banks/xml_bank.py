"""Term banks in TBX and MultiTerm XML. Both nest concepts, languages and terms."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import IO, Literal

from msgspec import Struct

from termqa_importers.banks import export_rows
from termqa_importers.banks.field_names import (
    ABOUT_OTHERS,
    CASE,
    CLIENT,
    SUBJECT,
    clients_in,
    subjects_in,
)
from termqa_importers.banks.labels import is_nothing
from termqa_importers.banks.records import BANS, Bank, Entry, NoTermsError, Status, Term
from termqa_importers.banks.statuses import (
    TRANSLATABLE,
    is_yes,
    status_in,
    status_named,
    status_of_flags,
    strongest,
    unknown,
    words_of,
)
from termqa_importers.errors import InputError
from termqa_importers.languages import (
    base_language,
    direction_among,
    is_turned,
    language_tag,
    may_be_same,
)
from termqa_importers.records import Languages
from termqa_importers.xml_files import XML_LANG, Element, name_of, stream, text_of

ROOTS = ("martif", "tbx", "TBX", "mtf")
# MultiTerm's own database shortens the names: conceptGrp is cG there, and term is t.
_CONCEPTS = ("termEntry", "conceptEntry", "conceptGrp")
_LANGUAGES = frozenset({"langSet", "langSec", "languageGrp", "lG"})
_TERMS = frozenset({"tig", "ntig", "termSec", "termGrp", "tG"})
_GROUPS = frozenset({"descripGrp", "termNoteGrp", "adminGrp", "dG"})
_UNREAD = frozenset({"ref", "xref", "transacGrp", "trG"})

_Meaning = Literal[
    "status", "usage", "note", "definition", "grammar", "subject", "client", "case", "matching",
    "settled", "unknown", "",
]  # fmt: skip
# Vendors name their fields freely. The first that fits the words of a name wins.
_FIELDS: dict[_Meaning, str] = {
    "settled": "^termqa ",
    "subject": rf"^(?:x |entry |concept |across .* )?(?:{SUBJECT})\d*$",
    "client": rf"^(?:x |entry |concept |across .* )?(?:{CLIENT})\d*$",
    "": r"source|quelle|^[a-w] |^transac|^date$|subject|domain|context|^ex[ae]mple|beispiel"
    rf"|\b(?:{ABOUT_OTHERS})\b",
    "case": f"(?:{CASE})$",
    "matching": "^partial th?reshold$",
    "status": "stat(?:us|ut)|estado|normative authorization|forbidden"
    rf"|^preferred$|^approved$|^do ?not|^dnt$|translatable$|^(?:{TRANSLATABLE})$",
    "usage": "usage|verwendung|emploi|^uso$",
    "note": "^not[ea]s?$|comment|remar[kq]|anmerkung|kommentar|hinweis",
    "definition": "d[eé]finition|definición|explanation",
    "grammar": "part ?of ?speech|^pos$|wortart",
}


class _Fields(Struct):
    """What one level of a concept says of itself."""

    statuses: list[Status] = []
    notes: list[str] = []
    definition: str = ""
    grammar: str = ""
    doubt: str = ""
    is_case_sensitive: bool = False
    has_wildcards: bool = False
    subjects: list[str] = []
    clients: list[str] = []
    settled: dict[str, str] = {}


class _Side(Struct, gc=False):
    terms: tuple[Term, ...] = ()
    definition: str = ""
    grammar: str = ""
    doubt: str = ""


class _Concept(Struct, frozen=True, gc=False):
    name: str
    fields: _Fields
    sides: dict[str, _Side]


_NO_SIDE = _Side()


def read_xml_bank(path: Path, file: IO[bytes], wanted: Languages, unnamed: Languages) -> Bank:
    elements = stream(path, file, _CONCEPTS, "Export the term bank again")
    bank = bank_of_concepts(str(path), elements, wanted, unnamed)
    if not bank.entries:
        cure = "Export the term bank as TBX or MultiTerm XML"
        raise NoTermsError(path, "this XML file has no TBX or MultiTerm entries", cure)
    return bank


def bank_of_concepts(
    name: str, elements: Iterable[Element], wanted: Languages, unnamed: Languages
) -> Bank:
    offered: dict[str, None] = {}
    concepts = [_concept(element, wanted, offered) for element in elements]
    if not concepts:
        return Bank([], Languages())

    def refusal(problem: str, cure: str) -> InputError:
        return InputError(name, f"{problem} (the file has {', '.join(offered)})", cure)

    tags = list(offered)
    if exported := concepts[0].fields.settled.get("languages"):
        tags = exported.split()[:2]
    if exported or len(tags) < 2:
        keys = Languages(*tags)
        languages = Languages(*map(language_tag, keys.pair))
        languages = languages.filled_from(unnamed) if exported else languages
        if turned := is_turned(languages, wanted, refusal):
            keys, languages = keys.reversed, languages.reversed
    else:
        keys = languages = direction_among(tags, wanted, refusal)
        turned = tags.index(keys.source) > tags.index(keys.target)
    return Bank(
        [_entry(f"{name}, entry {n}", c, keys, turned) for n, c in enumerate(concepts, 1)],
        languages,
    )


def _concept(element: Element, wanted: Languages, offered: dict[str, None]) -> _Concept:
    """Read a concept in the wanted languages, and add all that it has to `offered`."""
    fields, name = _Fields(), element.get("id", "")
    _add_flags(element, fields)
    sections = []
    for child in element:
        kind = name_of(child)
        if kind in _LANGUAGES:
            sections.append(child)
        elif kind in ("concept", "c"):
            name = text_of(child)
        else:
            _add_field(child, fields)
    sides: defaultdict[str, _Side] = defaultdict(_Side)
    for section in sections:
        if tag := _language(section):
            offered[tag] = None
            if _is_wanted(tag, wanted):
                _add_terms(section, fields, sides[tag])
    return _Concept(name, fields, sides)


def _language(section: Element) -> str:
    names = [section.get(XML_LANG) or section.get("lang") or ""]
    if (
        not names[0]
        and (language := next(section.iterchildren("{*}language", "l"), None)) is not None
    ):
        names = [language.get("lang", ""), language.get("type", "")]
    return names[0] if names[0] in export_rows.UNNAMED.pair else _first_tag(*names)


@lru_cache(1000)
def _first_tag(*names: str) -> str:
    return next(filter(None, map(language_tag, names)), "")


@lru_cache(1000)
def _is_wanted(tag: str, wanted: Languages) -> bool:
    return tag in export_rows.UNNAMED.pair or any(may_be_same(tag, side) for side in wanted.pair)


def _add_terms(section: Element, concept: _Fields, side: _Side) -> None:
    language, groups = _Fields(), []
    for child in section:
        if name_of(child) in _TERMS:
            groups.append(child)
        else:
            _add_field(child, language)
    concept.subjects += language.subjects
    concept.clients += language.clients
    for group in groups:
        fields = _Fields()
        _add_flags(group, fields)
        text = "".join([_add_field(child, fields) for child in group])
        concept.subjects += fields.subjects
        concept.clients += fields.clients
        if not is_nothing(text):
            note = "; ".join(language.notes + fields.notes)
            status = _status(fields, language, concept)
            is_cased = any(level.is_case_sensitive for level in (fields, language, concept))
            has_wildcards = fields.has_wildcards and ("*" in text or "|" in text)
            is_guessed = "guessed" in fields.settled
            side.terms += (Term(text, status, note, is_guessed, is_cased, has_wildcards),)
            side.definition = side.definition or language.definition or fields.definition
            side.grammar = side.grammar or fields.grammar
            side.doubt = side.doubt or fields.doubt or language.doubt


def _status(term: _Fields, language: _Fields, concept: _Fields) -> Status:
    if exported := term.settled.get("status"):
        return export_rows.STATUSES.get(exported, "preferred")
    status = strongest(term.statuses + language.statuses + concept.statuses) or "preferred"
    # The terms of a concept all name one thing. But a concept may be withdrawn as a whole.
    if status not in BANS:
        return status
    return "forbidden" if status in concept.statuses else "deprecated"


def _add_flags(element: Element, fields: _Fields) -> None:
    if (flags := element.get("weblate-flags")) and (status := status_of_flags(flags.split(","))):
        fields.statuses.append(status)


def _add_field(element: Element, fields: _Fields) -> str:
    """Add what an element says to `fields`, and return its term, if any."""
    kind = name_of(element)
    if kind in ("term", "t"):
        return text_of(element)
    if kind in _UNREAD:
        return ""
    if kind == "termGrp" or kind in _GROUPS:
        children = list(element) if kind == "termGrp" else _about_the_term(element)
        return "".join([_add_field(child, fields) for child in children])
    name = element.get("type") or kind
    meaning = _meaning(name)
    # A ban counts in a field of any name, or it would be lost.
    if meaning == "unknown" and status_named(element.text or "") in BANS:
        meaning = "status"
    if meaning in ("", "unknown") or not (value := text_of(element)):
        return ""
    if meaning == "status" or (meaning == "usage" and status_named(value)):
        if status := status_in(name, value):
            fields.statuses.append(status)
        else:
            fields.doubt = unknown(value)
    elif meaning in ("note", "usage"):
        fields.notes.append(value)
    elif meaning == "definition":
        fields.definition = fields.definition or value
    elif meaning == "grammar":
        fields.grammar = value
    elif meaning in ("subject", "client"):
        (fields.subjects if meaning == "subject" else fields.clients).append(value)
    elif meaning == "case":
        fields.is_case_sensitive = is_yes(value)
    elif meaning == "matching":
        fields.has_wildcards = value.lower() == "custom"
    else:
        fields.settled[name.removeprefix("termqa-")] = value
    return ""


def _about_the_term(group: Element) -> list[Element]:
    """A group has a field, and then what is said of that field: a definition's status or source."""
    children = list(group)
    heads = [child for child in children if name_of(child) not in _GROUPS] if children[1:] else []
    if not heads or _meaning(heads[0].get("type") or name_of(heads[0])) in (
        "status",
        "usage",
        "unknown",
    ):
        return children
    # Some tools put several fields of one kind into a group.
    return [head for head in heads if head.tag == heads[0].tag]


@lru_cache(1000)
def _meaning(name: str) -> _Meaning:
    fitting = (m for m, names in _FIELDS.items() if re.search(names, words_of(name)))
    return next(fitting, "unknown")


def _entry(location: str, concept: _Concept, keys: Languages, turned: bool) -> Entry:
    source, target = (_side(concept, tag, keys) for tag in keys.pair)
    fields = concept.fields
    location = f"{location} (id {concept.name})" if concept.name else location
    return Entry(
        location,
        source.terms,
        target.terms,
        "; ".join(fields.notes),
        fields.definition or source.definition or target.definition,
        source.grammar or target.grammar or fields.grammar,
        target.doubt or fields.doubt,
        turned,
        export_rows.from_fields(fields.settled),
        subjects_in(fields.subjects) if fields.subjects else (),
        clients_in(fields.clients) if fields.clients else (),
    )


def _side(concept: _Concept, tag: str, keys: Languages) -> _Side:
    """Get a concept's terms in a language: for fr-CA, perhaps those for all French."""
    plain = base_language(tag)
    if tag in concept.sides or plain in keys.pair:
        return concept.sides.get(tag, _NO_SIDE)
    return concept.sides.get(plain, _NO_SIDE)
