"""What stands in a term's place and is none: a label, as in "Client: Acme", or a blank."""

import re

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


def is_nothing(text: str) -> bool:
    return len(text) < 12 and bool(_NOTHING.fullmatch(text))


def is_label(text: str) -> bool:
    return text[:1].isupper() and bool(_LABEL.fullmatch(text.strip().rstrip(" \xa0:")))


def is_remark_label(text: str) -> bool:
    return bool(_REMARK.fullmatch(text))
