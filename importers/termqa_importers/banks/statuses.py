"""The words that term banks use for a term's status."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from termqa_importers.banks.records import Status

# Where statuses disagree the last wins, so that a ban never becomes a permission.
_WORDS: dict[Status, str] = {
    "preferred": """preferred, standard, standardized, new, draft, proposed, pending, in review,
        reviewed, confirmed, verified, final, finalized, official, legal, regulated, active, ok,
        unprocessed, provisionally processed, préféré, privilégié, normalisé, officiel, brouillon,
        bevorzugt, vorzugsbenennung, entwurf, preferido, preferito, voorkeur, preferowany,
        предпочтительный, 首选, 優先, ✓, ✔, ✅""",
    "allowed": """alternative, synonym, variant, short form, colloquial, scientific, unofficial,
        rare, not preferred, non-preferred, toléré, synonyme, sinónimo""",
    "keep": """keep, dnt, do not translate, don't translate, untranslatable, non-translatable,
        not translatable, no translate, ne pas traduire, non traduisible, intraduisible,
        nicht übersetzen, nicht übersetzbar, no traducir, non tradurre, não traduzir, niet vertalen,
        не переводить, 不翻译, 翻訳不要""",
    "deprecated": """deprecated, obsolete, outdated, superseded, retired, withdrawn, inactive,
        deleted, désuet, périmé, vieilli, veraltet, obsoleto, verouderd, przestarzały,
        устаревший, устарел""",
    "forbidden": """forbidden, banned, prohibited, rejected, refused, declined, denied, discouraged,
        blocked, blacklist, blacklisted, avoid, to avoid, wrong, incorrect, do not use, don't use,
        never use, not to be used, interdit, proscrit, à proscrire, déconseillé, rejeté, refusé,
        fautif, à éviter, ne pas utiliser, verboten, abgelehnt, gesperrt, unwort, negativbenennung,
        zu vermeiden, nicht verwenden, prohibido, rechazado, desaconsejado, a evitar, no usar,
        no utilizar, vietato, proibito, sconsigliato, rifiutato, da evitare, non usare, proibido,
        rejeitado, não usar, verboden, afgekeurd, niet gebruiken, zabroniony, zakazany, запрещён,
        отклонён, не использовать, 禁止, 禁用, 使用禁止, ✗, ✘, ❌""",
}
# Words of consent. With a negation before it, each is a ban: unapproved, nicht freigegeben.
_CONSENTS: dict[Status, str] = {
    "preferred": """approved, validated, valid, recommended, approuvé, validé, recommandé,
        empfohlen, freigegeben, genehmigt, gültig, recomendado, aprobado, validado, approvato,
        consigliato, aprovado, goedgekeurd, zatwierdzony, утверждён, рекомендуется, 批准, 承認""",
    "allowed": """allowed, admitted, accepted, acceptable, permitted, authorized, authorised, admis,
        permis, autorisé, accepté, erlaubt, zulässig, zugelassen, akzeptiert, admitido, permitido,
        aceptado, autorizado, ammesso, consentito, toegestaan, dozwolony, допустимый""",
}
_NEGATIONS = "not, un, dis, in, no longer, non, pas, nicht, no, não, niet, nie, не, 未, 不"
# A spreadsheet writes TRUE and FALSE in its user's language.
_YES = frozenset(
    """yes y true x 1 oui vrai ja wahr sí si verdadero sì vero sim verdadeiro waar tak
    prawda ano pravda да истина 是 はい ✓ ✔""".split()  # noqa: SIM905
)
_NO = frozenset(
    """no n false 0 non faux nein falsch falso não nee onwaar nie fałsz ne nepravda нет
    ложь 否 いいえ""".split()  # noqa: SIM905
)
# A field that is not ticked for a name to keep.
TRANSLATABLE = (
    "translatable|translate|translation (?:needed|required)|needs? translation|to be translated"
    "|traduisible|à traduire|übersetzbar|(?:zu )?übersetzen|traducible|traducibile|traduzível"
)
_SINCE = re.compile(r" (?:since|depuis|seit|desde|by|par|\d)")
# The й of Russian has lost its mark by then.
_GENDER = re.compile(r"e+$|(?<=\w{4})(?:[aoаоy]|[ыи]и|ая|[ое]е)$")
_LONGEST = 40
_STRENGTH = {status: strength for strength, status in enumerate(_WORDS)}


def _plain(text: str) -> str:
    """Drop case, accents, spaces, punctuation, TBX's endings and those of gender."""
    letters = unicodedata.normalize("NFKD", text.lower())
    letters = re.sub(r"[\s_.!?'’()\u0300-\u036f\ufe0f-]", "", letters)
    return _GENDER.sub("", letters.removesuffix("admnsts").removesuffix("term"))


_STATUSES: dict[str, Status] = {
    _plain(word): status
    for table in (_WORDS, _CONSENTS)
    for status, words in table.items()
    for word in words.split(",")
}
_STATUSES |= {
    _plain(negation + word): "forbidden"
    for negation in _NEGATIONS.split(",")
    for word in ",".join(_CONSENTS.values()).split(",")
}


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
        asked = _asked_by(field)
        if not asked and re.search(rf"\b(?:{TRANSLATABLE})\b", words_of(field)):
            return "preferred" if is_yes(value) else "keep"
        if is_yes(value):
            return asked
        # What is not approved yet may well be right.
        if asked == "preferred":
            return "allowed" if "preferred" in field.lower() else None
        if not asked:
            return None
        return "forbidden" if asked == "allowed" else "preferred"
    phrases = [value, *re.split(r"\s*[,;|:(–]\s*|\s-\s", value), _SINCE.split(value)[0]]
    return strongest(filter(None, map(status_named, phrases)))


def _asked_by(field: str) -> Status | None:
    """Find the status in a field's name: "xBool_Forbidden", "Do not translate (de-DE)"."""
    words = words_of(field).split()
    runs = (words[start : start + size] for size in (3, 2, 1) for start in range(len(words)))
    return next(filter(None, (status_named(" ".join(run)) for run in runs)), None)


def words_of(field: str) -> str:
    """Spell a field's name as small words, whether it is is_forbidden or isForbidden."""
    return re.sub(r"\(s\)|[\W_]+|(?<=[a-z])(?=[A-Z])", " ", field[:100]).lower().strip()


def status_of_flags(flags: Iterable[str]) -> Status | None:
    """Read Weblate's flags for a glossary's term."""
    known: dict[str, Status] = {"forbidden": "forbidden", "read-only": "keep"}
    return strongest(filter(None, (known.get(flag.strip()) for flag in flags)))


def strongest(statuses: Iterable[Status]) -> Status | None:
    return max(statuses, key=_STRENGTH.__getitem__, default=None)


def unknown(value: str) -> str:
    """The doubt of an entry with a status that termqa does not know."""
    return f"the status “{value}” is not known, and is taken to allow the term"
