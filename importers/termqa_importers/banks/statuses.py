"""The words that term banks use for a term's status."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from termqa_importers.banks.records import Status

# Where statuses disagree the last wins, so that a ban never becomes a permission.
_WORDS: dict[Status, str] = {
    "preferred": """preferred, approved, validated, standard, standardized, recommended, new, draft,
        proposed, pending, in review, reviewed, confirmed, verified, final, finalized, official,
        legal, regulated, active, ok, unprocessed, provisionally processed, préféré, privilégié,
        recommandé, approuvé, validé, normalisé, officiel, brouillon, bevorzugt, vorzugsbenennung,
        empfohlen, freigegeben, genehmigt, entwurf, preferido, recomendado, aprobado, ✓, ✔, ✅""",
    "allowed": """allowed, admitted, accepted, permitted, alternative, synonym, variant, short form,
        colloquial, scientific, unofficial, rare, admis, autorisé, accepté, toléré, synonyme,
        erlaubt, zulässig, zugelassen, admitido, permitido, aceptado, sinónimo""",
    "keep": """keep, dnt, do not translate, don't translate, untranslatable, non-translatable,
        ne pas traduire, nicht übersetzen, no traducir""",
    "deprecated": """deprecated, obsolete, outdated, superseded, retired, inactive, deleted, désuet,
        périmé, vieilli, veraltet, obsoleto""",
    "forbidden": """forbidden, banned, prohibited, rejected, blocked, blacklist, blacklisted, avoid,
        to avoid, wrong, incorrect, do not use, don't use, never use, not allowed, not approved,
        not permitted, not recommended, interdit, proscrit, à proscrire, déconseillé, rejeté,
        refusé, fautif, à éviter, ne pas utiliser, non approuvé, non recommandé, verboten,
        abgelehnt, gesperrt, unwort, negativbenennung, unzulässig, zu vermeiden, nicht verwenden,
        nicht erlaubt, nicht zulässig, nicht empfohlen, prohibido, rechazado, desaconsejado,
        a evitar, no usar, no utilizar, no aprobado, ✗, ✘, ❌""",
}
_YES = frozenset({"yes", "y", "true", "x", "1", "oui", "vrai", "ja", "wahr", "sí", "✓", "✔"})
_NO = frozenset({"no", "n", "false", "0", "non", "faux", "nein", "falsch"})
_SINCE = re.compile(r" (?:since|depuis|seit|desde|by|par|\d)")
_LONGEST = 40
_STRENGTH = {status: strength for strength, status in enumerate(_WORDS)}


def _plain(text: str) -> str:
    """Drop case, accents, spaces, punctuation, TBX's endings and a French feminine's."""
    letters = unicodedata.normalize("NFKD", text.lower())
    letters = re.sub(r"[\s_.!?'’()\u0300-\u036f\ufe0f-]", "", letters)
    return letters.removesuffix("admnsts").removesuffix("term").rstrip("e")


_STATUSES = {_plain(word): status for status, words in _WORDS.items() for word in words.split(",")}


def status_named(text: str) -> Status | None:
    return _status_named(text) if len(text) < _LONGEST else None


@lru_cache(10_000)
def _status_named(text: str) -> Status | None:
    return _STATUSES.get(_plain(text))


def is_yes(text: str) -> bool:
    return text.lower() in _YES


def is_tick(text: str) -> bool:
    return text.lower() in _YES or text.lower() in _NO


@lru_cache(10_000)
def status_in(field: str, value: str) -> Status | None:
    """What a field that is about status says, or None if that is not known.

    It may be ticked, as in "Forbidden: yes", or have more to say, as in "obsolete since 2020".
    """
    if is_tick(value):
        asked = status_named(field) or status_named(re.split("[ _]", field)[-1])
        if value.lower() in _YES:
            return asked
        # What is not approved yet may well be right.
        if asked == "preferred":
            return "allowed" if _plain(field) == "preferred" else None
        if not asked:
            return None
        return "forbidden" if asked == "allowed" else "preferred"
    phrases = [value, *re.split(r"\s*[,;|:(–]\s*|\s-\s", value), _SINCE.split(value)[0]]
    return strongest(filter(None, map(status_named, phrases)))


def strongest(statuses: Iterable[Status]) -> Status | None:
    return max(statuses, key=_STRENGTH.__getitem__, default=None)


def unknown(value: str) -> str:
    """The doubt of an entry with a status that termqa does not know."""
    return f"the status “{value}” is not known, and is taken to allow the term"
