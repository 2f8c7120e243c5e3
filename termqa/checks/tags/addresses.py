"""Compares web and mail addresses."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from termqa.checks.tags.pieces import MOST_FAULTS, Piece, broken_copy, fault
from termqa.findings import Finding
from termqa.words.markup import WEB_ADDRESS
from termqa_importers.markup import ANY_TAG

ADDRESS_SIGNS = (
    "@",
    r"/(?:(?<=:/)|(?<=\.[a-z]{2}/)|(?<=\.[a-z]{3}/))",
    r"www\.",
    r"\.(?:com|org|net)\b",
)

# An address inside a tag is compared as part of that tag.
_ADDRESS = re.compile(rf"(?:{ANY_TAG}) | (?P<address>{WEB_ADDRESS})", re.VERBOSE)
# The sentence's own marks, a Markdown link's end, and words written straight on in other scripts.
_SURROUNDINGS = re.compile(r"""^[^\0-\u052f]+|(?:["`]|\]\(|&[gl]t;|[^\0-\u052f]).*""")
_LAST_MARKS = ".,;:!?'*_)]}/\\"
_GOES_ON = re.compile(r"[A-Za-z0-9_=%#]|[./?&:]+[A-Za-z0-9]")
_WORD_BEFORE = re.compile("[A-Za-z0-9_.]")
_EXAMPLE = re.compile(
    r"(?:^|[/.@])(?:example|domain|company|your|my[.-]|my(?:site|domain|company|server|provider))"
)
_LOCALE = re.compile(r"(?<=[/.=_-])[a-z]{2}(?:[-_][a-z]{2,4})?(?=[/.&#]|$)|(?<=\.)com\b", re.I)
_LANGUAGE_SITE = re.compile(r"^(?:[a-z]{2}(?:-[a-z]{2,4})?|www)\.")
_BARE_DOMAIN = re.compile(r"(?<![\w./@-])[a-z0-9-]{2,63}\.(?:com|org|net)\b(?![/@]|\.\w)", re.ASCII)


def address_faults(source: str, target: str) -> Iterator[Finding]:
    wanted, given = _addresses(source), _addresses(target)
    # A bare name such as acme.com may be left out as any word may, but not changed.
    if not (wanted or given) and all(bare := [_bare_domains(source), _bare_domains(target)]):
        wanted, given = bare
    lost, added = _absent(wanted, given, target), _absent(given, wanted, source)
    # An address with an ending of the language's, as in example.org-on, is no other address.
    added = [a for a in added if not any(_has(a.text, w.text) for w in wanted[:MOST_FAULTS])]
    for address, other in zip_longest(lost, added):
        if not address:
            reason = f"the source does not have the address {other}"
            yield fault("address", reason, None, other, "note")
        elif copy := broken_copy(address, target):
            reason = f"the address {address} is broken: it is typed as “{copy}”"
            yield fault("address", reason, address, copy)
        elif not other:
            is_shortened = _has(target, re.sub(r"^\w+://(?:www\.)?|^www\.", "", address.text))
            reason = (
                f"the translation {'shortens' if is_shortened else 'lacks'} the address {address}"
            )
            yield fault("address", reason, address, None, "note" if is_shortened else None)
        else:
            reason = f"the address {address} has become {other}"
            yield fault(
                "address", reason, address, other, "note" if _is_adapted(address, other) else None
            )


def _addresses(text: str) -> list[Piece]:
    addresses = {}
    for found in _ADDRESS.finditer(text):
        if address := _SURROUNDINGS.sub("", found["address"] or "").rstrip(_LAST_MARKS):
            if address.isalpha():
                continue
            start = text.index(address, found.start())
            addresses[address] = Piece(address, (start, start + len(address)), address.lower())
    return list(addresses.values())


def _bare_domains(text: str) -> list[Piece]:
    return [Piece(found[0], found.span(), found[0]) for found in _BARE_DOMAIN.finditer(text)]


def _absent(addresses: list[Piece], others: list[Piece], text: str) -> list[Piece]:
    known = {other.text for other in others}
    unknown = [address for address in addresses if address.text not in known]
    return [address for address in unknown[:MOST_FAULTS] if not _has(text, address.text)]


def _has(text: str, address: str) -> bool:
    """Whether a text has the address itself, and not merely a longer one."""
    start = text.find(address)
    is_inside = start > 0 and _WORD_BEFORE.match(text, start - 1)
    return start >= 0 and not is_inside and not _GOES_ON.match(text, start + len(address))


def _is_adapted(address: Piece, other: Piece) -> bool:
    """Whether another address is probably meant: the page in another language, or an example."""
    host, new_host = _host(address), _host(other)
    if "." not in host or (host != new_host and _EXAMPLE.search(f"{host} .{new_host}")):
        return True
    # A site for each language, as Wikipedia has, names its pages in that language.
    sites = {_LANGUAGE_SITE.sub("", name) for name in (host, new_host)}
    is_other_site = host != new_host and len(sites) == 1 and bool(_LANGUAGE_SITE.match(new_host))
    return is_other_site or _without_locale(address) == _without_locale(other)


def _host(address: Piece) -> str:
    return address.key.split("//")[-1].partition("/")[0]


def _without_locale(address: Piece) -> list[str]:
    """Its words but for those that name a language or a country, as in /fr-CA/ and .de."""
    words = re.findall(r"\w+", _LOCALE.sub("", address.text))
    return [word for word in words if word not in ("http", "https", "www", "hl", "lang", "locale")]
