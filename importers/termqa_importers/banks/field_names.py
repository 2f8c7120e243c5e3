"""The names that people and tools give to a bank's fields, in tables and in XML alike."""

import re
from collections.abc import Iterable

SUBJECT = (
    "(?:sub ?)?(?:subject|domain)s?(?: (?:field|area))?|field|topic|category"
    "|(?:sous )?domaines?|sujet|thème|catégorie|(?:fach|sach)(?:gebiet|bereich)|bereich|domäne"
    "|kategorie|(?:sub)?dominio|domínio|ámbito|área|materia|settore|vakgebied|domein|dziedzina"
    "|тематика|область|分野|领域"
)
CLIENT = (
    "(?:client|customer)s?(?: (?:id|name|subset))?|cliente|kunden?|auftraggeber|klant|klient"
    "|клиент|заказчик|顧客|客户"
)
CASE = (
    "case ?sens(?:itive|itivity|e)|match case|(?:sensible à|respecter) la casse"
    "|groß (?:und )?kleinschreibung(?: beachten)?|distingu\\w+ mayúsculas"
)
# Whatever such a field says is not said of the entry's own terms: the antonym of "allowed".
ABOUT_OTHERS = (
    "antonym[es]*|ant[oóô]nim[oi]s?|opposite|contraires?|contr[aá]rio|gegen(?:teil|begriff|satz)"
    "|антоним|反义词|対義語|(?:cross|x) ?ref(?:erence)?s?|see(?: also)?"
    "|voir(?: aussi)?|renvoi|siehe(?: auch)?|(?:quer)?verweis|véase|related(?: \\w+)?"
    "|false friends?"
    "|(?:broader|narrower|superordinate|subordinate|coordinate)(?: concept)?|homograph|lemma"
    "|(?:definition|context|example|image|figure|note|source) status"
)


def subjects_in(texts: Iterable[str]) -> tuple[str, ...]:
    return _listed(texts, "[;|,\n]")


def clients_in(texts: Iterable[str]) -> tuple[str, ...]:
    """List clients. A comma is part of a name, as in "Acme, Inc."."""
    return _listed(texts, "[;|\n]")


def _listed(texts: Iterable[str], separator: str) -> tuple[str, ...]:
    names = (name.strip() for text in texts for name in re.split(separator, text))
    return tuple(dict.fromkeys(filter(None, names)))
