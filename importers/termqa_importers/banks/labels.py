"""Text in a bank that is no term: a label, as in "Client: Acme", a title, or a blank."""

import re

from termqa_importers.banks.records import Status
from termqa_importers.banks.statuses import status_named
from termqa_importers.languages import is_well_known, language_tag
from termqa_importers.records import Languages

_REMARKS = r"notes?|n\.?\s?b\.?|remarks?|remarques?|nota|hinweis|anmerkung|important|attention"
_LABEL = re.compile(
    rf"""{_REMARKS}|warning|caution|tip|reminder|rule|règle|rappel|achtung|wichtig|importante
    |ex[ae]mples?|ejemplos?|beispiele?|e\.g\.|see(?:\ also)?|voir(?:\ aussi)?|siehe|véase|sources?
    |versi[oó]n|revision|révision|edition|édition|date|datum|fecha|stand|changes?|modifications?
    |(?:last\ )?(?:updated?|revised|modified)(?:\ on)?|(?:dernière\ )?mise\ à\ jour
    |authors?|auteure?s?|autor|owner|(?:prepared|compiled|approved|maintained)\ by
    |cliente?|customer|kunde|project|projet|projekt|proyecto|title|titre|subject|objet|status
    |name|nom|extension|poste
    |contact|kontakt|e-?mail|courriel|t[eé]l\.?|phone|questions|(?:source\ |target\ )?languages?
    |langues?|scope|purpose|audience|(?:part|section|chapter|partie|chapitre|annexe?|appendix)\ \w+
    """,
    re.IGNORECASE | re.VERBOSE,
)
_REMARK = re.compile(_REMARKS, re.IGNORECASE)
# What people type, and spreadsheets compute, in a cell that has nothing to say.
_NOTHING = re.compile(r"[-–—?\u200b]*|#?N/A|(?-i:TBD|TBC)|#(?:REF!|VALUE!|NAME\?)", re.IGNORECASE)
_DIRECTION = re.compile(
    r"(?=(?<![^\W_])(\w{4,}|[A-Z]{2}|[a-z]{2})\s*(?:[-–—→>/_]+|\s(?:to|into|vers|a)\s)\s*"
    r"(\w{4,}|[A-Z]{2}|[a-z]{2})\b)"
)
# After a language's code, these are countries and not Catalan, Belarusian and so on.
_REGIONS = frozenset({"ca", "be", "ch", "br", "ar", "sg", "tw", "za"})
_GENERIC = re.compile(
    r"\b(?:terms?|words?|names|expressions|translations|list|of|the|termes|mots|noms|formes"
    r"|traductions|liste|des?|begriffe|wörter|benennungen|términos|palabras|lista|\d+\.?)\b",
    re.IGNORECASE,
)


def is_nothing(text: str) -> bool:
    return len(text) < 12 and bool(_NOTHING.fullmatch(text))


def is_label(text: str) -> bool:
    return text[:1].isupper() and bool(_LABEL.fullmatch(text.strip().rstrip(" \xa0:")))


def is_remark_label(text: str) -> bool:
    return bool(_REMARK.fullmatch(text))


def direction_in(title: str) -> list[str]:
    """The two languages of a title such as "Glossary, French–English" or "EN-FR"."""
    for names in _DIRECTION.findall(title[:200]):
        tags = set(map(language_tag, names))
        are_codes = [len(name) == 2 for name in names]
        is_locale = are_codes[1] and names[1].lower() in _REGIONS
        is_alike = are_codes[0] == are_codes[1] and (
            not are_codes[0] or names[0].isupper() == names[1].isupper()
        )
        if len(tags) == 2 and all(map(is_well_known, tags)) and is_alike and not is_locale:
            return list(names)
    return []


def languages_in(title: str) -> Languages:
    """Read a title's languages. A sheet called "French" translates into French."""
    if names := direction_in(title):
        return Languages(*map(language_tag, names))
    tag = language_tag(title) if len(title) > 3 else ""
    return Languages("", tag if is_well_known(tag) else "")


def status_in_title(title: str) -> Status | None:
    """Read the status in "Terms to avoid" or "DNT list", but none in "Prohibited weapons"."""
    parts = re.split(r"\s[–—-]\s|[:(]", title[:100])
    bare = (_GENERIC.sub("", part).strip() for part in parts)
    statuses = (status_named(text) or status_named(text.removesuffix("s")) for text in bare)
    status = next((s for s in statuses if s and s != "preferred"), None)
    return "forbidden" if status == "deprecated" else status
