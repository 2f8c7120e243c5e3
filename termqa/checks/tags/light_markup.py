"""Compares the markup of Markdown and reStructuredText: links, roles, and paired marks."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from termqa.checks.tags.pieces import MOST_FAULTS, Piece, fault, surplus
from termqa.findings import Finding, Severity
from termqa.words.code import ROLE, TEXT_ROLES

LIGHT_MARKUP_SIGNS = ("`", r"\]\(", r"\*\*")

_LINK = re.compile(r"(?<=[^\[\]]\])\((?P<place>[^\s()]++)")
_ROLE = re.compile(rf"(?P<role>{ROLE})`(?P<content>[^`]++)`")
_IS_TEXT = re.compile(f":(?:{TEXT_ROLES}|kbd|samp|file|math):")
_BOLD = re.compile(r"(?<![*/])\*\*(?![*/])")
_BOLD_WORDS = re.compile(r"(?<![*\w])\*\*\w[^*]*+\*\*")
_BACKTICK = re.compile("`")
# Programs for Unix quote `like this'.
_OLD_QUOTATION = re.compile(r"(?<![^\s(])`[^`']*+'(?!\w)(?![^`]*+`(?!\w))")


def light_markup_faults(source: str, target: str) -> Iterator[Finding]:
    yield from _link_faults(source, target)
    if "`" in source and not source.count("`") % 2 and not _OLD_QUOTATION.search(source):
        if target.count("`") % 2:
            yield fault("lost-tag", "a backtick lacks its pair", _first(_BACKTICK, source))
        else:
            yield from _role_faults(source, target)
    if _BOLD_WORDS.search(source):
        wanted, given = (len(_BOLD.findall(_without_code(text))) for text in (source, target))
        if given < wanted and not wanted % 2:
            severity: Severity = "error" if given % 2 else "warning"
            reason = "the translation lacks ** for bold type"
            yield fault("lost-tag", reason, _first(_BOLD, source), None, severity)


def _first(pattern: re.Pattern[str], text: str) -> Piece | None:
    return next((Piece(found[0], found.span(), "") for found in pattern.finditer(text)), None)


def _without_code(text: str) -> str:
    return re.sub("(?<!`)`++[^`]++`++", lambda code: " " * len(code[0]), text)


def _link_faults(source: str, target: str) -> Iterator[Finding]:
    """Compare where links lead. One that leads to a web address is also compared as that."""
    wanted, given = (
        [Piece(f["place"], f.span("place"), f["place"]) for f in _LINK.finditer(text)]
        for text in map(_without_code, (source, target))
    )
    lost, added = surplus(wanted, given)[:MOST_FAULTS], surplus(given, wanted)
    for link, other in zip_longest(lost, added[: len(lost)]):
        if not other and link.text in target:
            reason = f"the link to {link} is broken: it needs the form [words](address)"
            yield fault("lost-tag", reason, link)
        elif "://" not in link.text and re.search("[./#]", link.text):
            change = f"has become {other}" if other else "is lost"
            yield fault("address", f"the link to {link} {change}", link, other)


def _role_faults(source: str, target: str) -> Iterator[Finding]:
    """Find references that lead elsewhere or nowhere. A translation may add its own."""
    wanted, given = _references(source), _references(target)
    in_source, in_target = ({role.key for role in side} for side in (wanted, given))
    lost = list({role.key: role for role in wanted if role.key not in in_target}.values())
    added = [role for role in given if role.key not in in_source]
    for role, other in zip_longest(lost[:MOST_FAULTS], added[: min(len(lost), MOST_FAULTS)]):
        reason = f"{role} has become {other}" if other else f"the translation lacks {role}"
        # A role that starts with ! leads nowhere, and only shows a name as code.
        yield fault("lost-tag", reason, role, other, "note" if "`!" in role.text else "warning")


def _references(text: str) -> list[Piece]:
    return [
        Piece(
            role[0], role.span(), role["content"].rpartition("<")[2].partition("(")[0].strip("!~>")
        )
        for role in _ROLE.finditer(text)
        if not _IS_TEXT.fullmatch(role["role"])
    ]
