"""The headings that only term banks have, or that mean something else in one."""

import re

from msgspec.structs import replace

from termqa_importers.banks import settled
from termqa_importers.banks.statuses import status_named
from termqa_importers.headings import Column, Role, read_headings

# For headings that name no language and no side.
_ROLES: dict[Role, str] = {
    "status": "term info|approved|approval|allowed|permitted|preferred"
    "|validated|approuvé|validé|freigegeben",
    "note": "usage|emploi|uso|verwendung|instructions?|guidance|consignes?"
    "|(?:additional |other )?info(?:rmation)?|details",
    "synonym": "synonym[es]*|sinónimos?|abbreviations?|abréviations?|abkürzung|acronym[es]*|sigles?"
    "|variant[es]*|alternatives?|short form",
    "grammar": "pos|part of speech|word class|wortart|catégorie grammaticale",
    "concept": "cid|concept id",
    "target": "use|use instead|instead|use this|correct(?: term)?|recommended(?: term)?|replacement"
    "|(?:à )?(?:employer|utiliser|privilégier)|dire|dites|richtig|stattdessen|verwenden|usar",
}
_PREFERRED = re.compile(r"(?:preferred|approved)(?: terms?)?", re.IGNORECASE)


def read_bank_headings(headings: list[str], sample: list[str]) -> list[Column]:
    columns = read_headings(headings, sample)
    if settled.is_export(headings):
        return [
            c if c.role in ("source", "target") else replace(c, role="settled") for c in columns
        ]
    has_terms = any(column.role in ("source", "target", "term") for column in columns)
    columns = [_in_a_bank(column, has_terms) for column in columns]
    return [_as_citation(column, columns) for column in columns]


def _in_a_bank(column: Column, has_terms: bool) -> Column:
    if column.role in ("reference", "mt"):
        return replace(column, role="other", language="")
    if column.role != "other":
        return column
    words = re.sub(r"\(s\)|[\W_]+", " ", column.heading.lower()).strip()
    if _PREFERRED.fullmatch(words) and (not has_terms or " " in words):
        return replace(column, role="target")
    if status_named(words) == "keep":
        return replace(column, role="status")
    fitting = (role for role, names in _ROLES.items() if re.fullmatch(names, words))
    role = next(fitting, column.role)
    # Beside a term and its translation, "Use" is a note on usage.
    return replace(column, role="note" if role == "target" and has_terms else role)


def _as_citation(column: Column, columns: list[Column]) -> Column:
    """After a term, or beside two, "Source" says where the term was found."""
    terms = [other.index for other in columns if other.role == "term"]
    is_citation = terms and (terms[0] < column.index or len(terms) > 1)
    if column.role == "source" and not column.language and is_citation:
        return replace(column, role="other")
    return column
