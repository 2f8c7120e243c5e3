"""Which columns of a bank's table hold the terms, and which are about one of them."""

import re
from collections import Counter
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from termqa_importers.banks import export_rows
from termqa_importers.banks.field_names import ABOUT_OTHERS, CASE, CLIENT, SUBJECT
from termqa_importers.banks.statuses import TRANSLATABLE, status_named, words_of
from termqa_importers.column_roles import Column, Role, language_in, read_headings, words_in
from termqa_importers.header_row import TEXTS, Header
from termqa_importers.languages import (
    base_language,
    direction_among,
    is_turned,
    may_be_same,
)
from termqa_importers.records import Languages

# For headings that name no language and no side.
_ROLES: dict[Role, str] = {
    "status": "term info|approved|approval|allowed|permitted|preferred"
    "|validated|approuvé|validé|freigegeben|(?:t )?evaluation",
    "note": "usage|emploi|uso|verwendung|instructions?|guidance|consignes?"
    "|(?:additional |other )?info(?:rmation)?|details",
    "synonym": "synonym[es]*|sinónimos?|abbreviations?|abréviations?|abkürzung|acronym[es]*|sigles?"
    "|variant[es]*|variations?|alternatives?|short form",
    "concept": "cid|concept(?: id| number)?|e id",
    "language": "l code|(?:lang|language|locale)(?: code| id)?|langue|sprache|idioma|lingua",
    "term": "t term",
    "forbidden": "(?:don t|do not|never)(?: write| say)?|instead of|not this|au lieu de"
    "|n écrivez pas|(?:an)?statt|nicht so|en (?:lugar|vez) de",
    "target": "write|say|do|right|écrivez|use|use instead|instead|use this|correct(?: term)?"
    "|recommended(?: term)?|replacement"
    "|(?:à )?(?:employer|utiliser|privilégier)|dire|dites|richtig|stattdessen|verwenden|usar",
}
# These may name a language too, as in "Part of speech [en]". An "id" is never read.
_FIELDS: dict[Role, str] = {
    "id": ABOUT_OTHERS,
    "grammar": "pos|part ?of ?speech|word (?:class|type)|wortart|catégorie grammaticale|nature"
    "|categor[ií]a gramm?atical[e]?|parte del discorso|classe gramatical|woordsoort|część mowy"
    "|часть речи|品詞|词性|품사",
    "case": f"{CASE}|case",
    "status": f"(?:non?[ -]?|not |do not |un)?(?:{TRANSLATABLE})|dnt",
    "subject": SUBJECT,
    "client": CLIENT,
}
_LEVEL = re.compile(r"^(?:(?:concept|entry|e|term|is) )+")
_PREFERRED = re.compile(r"(?:preferred|approved)(?: terms?)?", re.IGNORECASE)


# The language of a column of terms, among named ones, where nothing tells which it is.
UNKNOWN = "und"


class TermColumn(Struct, frozen=True):
    """A column of terms with its `fields`. Where fr-CA is empty, the `plain` fr stands in."""

    column: Column
    fields: list[Column]
    plain: Column | None = None


class Layout(Struct, frozen=True):
    """The two sides in the file's order. Several columns on one side hold synonyms.

    `languages` are in the wanted direction, which is `turned` if not the file's.
    """

    header: Header
    first: list[TermColumn]
    second: list[TermColumn]
    # The columns that are about a whole row.
    fields: list[Column]
    languages: Languages
    turned: bool


def cell_at(cells: list[str], index: int) -> str:
    return cells[index].strip() if index < len(cells) else ""


def layout_of(header: Header, wanted: Languages, unnamed: Languages) -> Layout:
    if len(header.languages) > 1:
        languages = direction_among(header.languages, wanted, header.error)
        first, second = header.sides(languages)
        turned = header.languages.index(languages.source) > header.languages.index(languages.target)
        first, second = (second, first) if turned else (first, second)
        languages = Languages(*("" if tag == UNKNOWN else tag for tag in languages.pair))
    else:
        first, second = header.sides(wanted)
        given = Languages(*(side[0].language if side else "" for side in (first, second)))
        given = given.filled_from(unnamed) if first and second else given
        turned = is_turned(given, wanted, header.error)
        languages = given.reversed if turned else given
    owners = _owners(header)

    def plain(column: Column) -> Column | None:
        others = (c for c in header.having(*TEXTS) if c.language and c not in first + second)
        return next((c for c in others if c.language == base_language(column.language)), None)

    def with_fields(side: list[Column]) -> list[TermColumn]:
        synonyms = [c for c in header.having("synonym") if owners.get(c) in side]
        return [
            TermColumn(column, [c for c, owner in owners.items() if owner == column], plain(column))
            for column in side + synonyms
        ]

    fields = [c for c in header.columns if c.role not in TEXTS and c not in owners]
    return Layout(header, with_fields(first), with_fields(second), fields, languages, turned)


def _owners(header: Header) -> dict[Column, Column]:
    """Find each field's term: one that names its language, or comes again for each term."""
    texts = header.having(*TEXTS)
    repeats = Counter(column.heading for column in header.columns)
    owners = {}
    for field in header.columns:
        if field.role in TEXTS or field.role in ("concept", "language", "settled"):
            continue
        candidates = texts
        if field.language:
            candidates = [c for c in texts if c.language == field.language] or [
                c for c in texts if c.language and may_be_same(c.language, field.language)
            ]
        elif side := _side_named(field):
            candidates = header.having("source" if side == "source" else "target")
        elif not (field.role == "synonym" or _is_in_a_group(field, texts, repeats)):
            continue
        before = [column for column in candidates if column.index < field.index]
        if before or (candidates and candidates is not texts):
            owners[field] = before[-1] if before else candidates[0]
    return owners


def _is_in_a_group(field: Column, texts: list[Column], repeats: Counter[str]) -> bool:
    """Whether a field comes again for each term, or lies between two translations."""
    is_between = len(texts) > 2 and texts[1].index < field.index < texts[-1].index
    is_about_a_term = field.role in ("status", "note", "forbidden")
    return (is_between and is_about_a_term) or bool(field.heading and repeats[field.heading] > 1)


def side_by_side(header: Header) -> list[Header]:
    """Part two lists that stand next to each other: English, French, English, French."""
    texts = header.having(*TEXTS)
    headings = [column.heading for column in texts]
    if len(texts) < 4 or headings[0] == headings[1] or headings != headings[:2] * (len(texts) // 2):
        return [header]
    starts = [0, *(column.index for column in texts[2::2]), len(header.columns)]
    return [
        replace(
            header,
            columns=[c if a <= c.index < b else Column(c.index, "id") for c in header.columns],
        )
        for a, b in pairwise(starts)
    ]


def _side_named(field: Column) -> str:
    """Find the side in "Target status". A "Source note" may only cite where an entry is from."""
    words = field.heading.lower().replace("_", " ").split()
    sides = [word for word in words if word in ("source", "target")]
    return sides[0] if sides and field.role in ("status", "forbidden") else ""


def read_bank_headings(headings: list[str], sample: list[str]) -> list[Column]:
    columns = read_headings(headings, sample)
    if export_rows.is_export(headings):
        return [
            c if c.role in ("source", "target") else replace(c, role="settled") for c in columns
        ]
    has_terms = any(column.role in ("source", "target", "term") for column in columns)
    columns = [_in_a_bank(column, has_terms) for column in columns]
    # Now that the fields are known, "id" may be all that is left for a second language.
    if any(heading.strip().lower() in ("id", "no") for heading in headings):
        bare = read_headings(
            ["" if c.role in _FIELDS and c.role != "id" else c.heading for c in columns], sample
        )
        columns = [
            b if b.language in ("id", "no") else c for b, c in zip(bare, columns, strict=True)
        ]
    return [_as_citation(column, columns) for column in columns]


def _in_a_bank(column: Column, has_terms: bool) -> Column:
    if column.role in ("reference", "mt"):
        return replace(column, role="other", language="")
    if column.role in ("other", "status") and (field := _as_field(column)):
        return field
    if column.role != "other":
        return column
    words = words_of(column.heading)
    if _PREFERRED.fullmatch(words) and (not has_terms or " " in words):
        return replace(column, role="target")
    if (status := status_named(words)) in ("keep", "forbidden"):
        return replace(column, role="status" if status == "keep" else "forbidden")
    fitting = (role for role, names in _ROLES.items() if re.fullmatch(names, words))
    role = next(fitting, column.role)
    # Beside a term and its translation, "Use" is a note on usage.
    return replace(column, role="note" if role == "target" and has_terms else role)


def _as_field(column: Column) -> Column | None:
    """Know a field by its name, with nothing beside it but a language."""
    for role, names in _FIELDS.items():
        if re.fullmatch(names, _LEVEL.sub("", words_of(column.heading))):
            return replace(column, role=role)
        rest, count = re.subn(rf"\b(?:{names})\b", "", words_in(column.heading), count=1)
        if count and (tag := language_in(rest)):
            return replace(column, role=role, language=tag)
    return None


def _as_citation(column: Column, columns: list[Column]) -> Column:
    """Ignore a "Source" that says where a term was found: after a term, or beside two."""
    terms = [other.index for other in columns if other.role == "term"]
    is_citation = terms and (terms[0] < column.index or len(terms) > 1)
    names_a_text = re.search("term|text|string", column.heading, re.IGNORECASE)
    # "Source term" may be what the languages after it translate.
    is_citation = is_citation and not (names_a_text and column.index < terms[0])
    if column.role == "source" and not column.language and is_citation:
        return replace(column, role="other")
    return column
