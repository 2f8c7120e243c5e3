"""The words that term banks use for an entry's status."""

import re
import unicodedata

from termqa_importers.records import Status

_WORDS: dict[Status, str] = {
    "preferred": """preferred, approved, validated, standard, recommended, new, draft, proposed,
        active, ok, préféré, privilégié, recommandé, approuvé, validé, brouillon, bevorzugt,
        freigegeben, genehmigt, entwurf, preferido, aprobado, ✓, ✔, ✅""",
    "allowed": """allowed, admitted, accepted, permitted, alternative, synonym, admis, autorisé,
        accepté, synonyme, erlaubt, zulässig, zugelassen, admitido, permitido, aceptado,
        sinónimo""",
    "forbidden": """forbidden, banned, prohibited, deprecated, obsolete, rejected, superseded,
        avoid, wrong, do not use, don't use, not allowed, not recommended, interdit, proscrit,
        déconseillé, rejeté, à éviter, ne pas utiliser, verboten, veraltet, abgelehnt,
        nicht verwenden, prohibido, obsoleto, rechazado, no usar, ✗, ✘, ❌""",
    "keep": """keep, dnt, do not translate, don't translate, untranslatable, ne pas traduire,
        nicht übersetzen, no traducir""",
}


def _plain(text: str) -> str:
    """Without case, accents, spaces, punctuation or the -e of a French feminine."""
    letters = unicodedata.normalize("NFKD", text.lower())
    return re.sub(r"[\s_.'’()\u0300-\u036f\ufe0f-]", "", letters).rstrip("e")


_STATUSES = {_plain(word): status for status, words in _WORDS.items() for word in words.split(",")}


def status_named(text: str) -> Status | None:
    return _STATUSES.get(_plain(text)) if len(text) < 30 else None
