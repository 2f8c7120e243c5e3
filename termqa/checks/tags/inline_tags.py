"""Compares the tags of HTML, XML and CAT tools: which there are, and how they nest."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from termqa.checks.tags.messages import by_branch
from termqa.checks.tags.pieces import MOST_FAULTS, Piece, broken_copy, fault, surplus
from termqa.checks.terms.branches import Reading
from termqa.findings import Finding, Severity
from termqa.words.messages import may_have_choices
from termqa_importers.markup import ANY_TAG, closes, opening_of

TAG_SIGNS = ("<", r"\{[\dbiu^_]+[>\]]", r"\[\d+\}", "&lt;")

# The check of placeholders has {1}, which is either.
_TAG = re.compile(rf"(?=[<&\[{{])(?!\{{\d+\}}|(?<=%)<PRI)(?:{ANY_TAG})", re.VERBOSE)
_NAME = re.compile(r"</?([^\s/<>]+)[^<>]*>")
_BARE_WORD = re.compile(r"(?:<|&lt;)([^\s/<>&]+)(?:>|&gt;)")
# Anything else that is never closed is a word in angle brackets, such as <file>, and is translated.
_NEEDS_NO_END = re.compile(
    r"(?:[a-z]|br)?\d+|[abipu]|[bh]r|li|[uo]l|t[dhr]|d[dt]|em|strong|span|div|html|qt|su[bp]", re.I
)
_ATTRIBUTE = re.compile(r"""(?<![\w:-])([\w:-]++)\s*+=\s*+(\\?"[^"]*+"|'[^']*+'|[^\s>]*+)""")
_TRANSLATED_ATTRIBUTE = re.compile(
    "alt|title|label|placeholder|summary|value|content|name|abbr|aria-(?:label|description)"
    "|(?:xml:|href)?lang|dir",
    re.I,
)
_LINK = re.compile(r"""\b(?:href|src|url)=[^\s]*""")
_POSITION = re.compile(r"(?<=%)\d+\$")
# What a language's own typography may call for, as in 1<sup>er</sup>.
_TYPOGRAPHIC = re.compile("</?(?:sup|bdi|bdo|nobr|wbr|ruby|r[tp])>")
_MARKED_COUNT = re.compile(r"<(\w+)>#</\1>")
_CLOSING_BRACE = re.compile(r"\{(\d+)\]")


def tag_faults(source: str, target: str) -> Iterator[Finding]:
    if may_have_choices(source) or may_have_choices(target):
        return by_branch(source, target, _in_branch)
    return _faults(source, target)


def _in_branch(branch: Reading) -> Iterator[Finding]:
    """Compare a branch. One that spells its count out has no use for the tags around the count."""
    source, marked = branch.source, _MARKED_COUNT.search(branch.source)
    if marked and "#" not in branch.target and f"<{marked[1]}>" not in branch.target:
        source = source.replace(marked[0], " " * len(marked[0]))
    return _faults(source, branch.target)


def _faults(source: str, target: str) -> Iterator[Finding]:
    wanted, given = _tags(source), _tags(target)
    if [tag.key for tag in wanted] != [tag.key for tag in given]:
        closed = {_opening(tag.key) for tag in wanted + given}
        words = [tag for tag in wanted if not _is_tag(tag, closed)]
        if words and not re.search("[<＜〈《‹]|&lt;", target):
            yield fault("lost-tag", f"the translation lacks {words[0]}", words[0], None, "note")
        wanted, given = ([t for t in side if _is_tag(t, closed)] for side in (wanted, given))
        lost, added = surplus(wanted, given), surplus(given, wanted)
        if lost or added:
            yield from _differences(lost[:MOST_FAULTS], added[:MOST_FAULTS], target)
            return
        if (crossed := _crossed(given)) and not _crossed(wanted):
            yield crossed
            return
    yield from _emptied(wanted, given, source, target)


def _tags(text: str) -> list[Piece]:
    return [Piece(tag[0], tag.span(), _key(tag[0])) for tag in _TAG.finditer(text)]


@lru_cache(10_000)
def _key(tag: str) -> str:
    """A tag without what may change: spaces, kinds of quotes, and attributes that are text."""
    if not (named := _NAME.fullmatch(tag)):
        return tag
    attributes = sorted(
        name if _TRANSLATED_ATTRIBUTE.fullmatch(name) and value[-1:] in "\"'" else f"{name}={bare}"
        for name, value in _ATTRIBUTE.findall(_POSITION.sub("", tag))
        for bare in [value.strip("\\\"'")]
    )
    name = named[1].lower() if named[1].isalpha() else named[1]
    end = "/" if tag.endswith("/>") and name not in ("br", "hr", "img") else ""
    return f"<{'/' if closes(tag) else ''}{' '.join([name, *attributes])}{end}>"


def _element(key: str) -> str:
    """A tag without its attributes."""
    name, space, _ = key.partition(" ")
    return f"{name}>" if space else key


def _opening(key: str) -> str:
    """The element that a tag closes, or "" if it closes none."""
    if brace := _CLOSING_BRACE.fullmatch(key):
        return f"[{brace[1]}}}"
    return key.replace("/", "", 1) if key.startswith("&lt;/") else opening_of(key)


def _is_tag(tag: Piece, closed: set[str]) -> bool:
    word = _BARE_WORD.fullmatch(tag.text)
    return not word or tag.key in closed or bool(_NEEDS_NO_END.fullmatch(word[1]))


def _differences(lost: list[Piece], added: list[Piece], target: str) -> Iterator[Finding]:
    missing = []
    for tag in lost:
        if twin := next((t for t in added if _element(t.key) == _element(tag.key)), None):
            added.remove(twin)
            yield _changed(tag, twin)
        elif copy := broken_copy(tag, target):
            yield fault("lost-tag", f"the tag {tag} is broken: it is typed as “{copy}”", tag, copy)
        else:
            missing.append(tag)
    for tag, names in _in_pairs(missing):
        yield fault("lost-tag", f"the translation lacks {names}", tag)
    for tag, names in _in_pairs(added):
        severity: Severity | None = "note" if _TYPOGRAPHIC.fullmatch(tag.key) else None
        reason = f"the translation adds {names}"
        yield fault("added-tag", reason, None, tag, severity)


def _changed(tag: Piece, twin: Piece) -> Finding:
    if re.search("=\\s*[“”„«»‘’‚]", twin.text):
        reason = f"the tag {twin} needs straight quotation marks"
        return fault("lost-tag", reason, tag, twin)
    is_link = _LINK.sub("", tag.key) == _LINK.sub("", twin.key)
    reason = f"the tag {tag} has become {twin}"
    return fault("address" if is_link else "lost-tag", reason, tag, twin)


def _in_pairs(tags: list[Piece]) -> Iterator[tuple[Piece, str]]:
    """Name each tag, together with its other half if that is among them."""
    while tags:
        tag = tags.pop(0)
        if end := next((t for t in tags if _opening(t.key) == _element(tag.key)), None):
            tags.remove(end)
        yield tag, f"the tags {tag} and {end}" if end else f"the tag {tag}"


def _crossed(tags: list[Piece]) -> Finding | None:
    paired = {_opening(tag.key) for tag in tags} & {_element(tag.key) for tag in tags}
    opened: list[Piece] = []
    for tag in tags:
        opening = _opening(tag.key)
        if _element(tag.key) in paired and not tag.key.endswith("/>"):
            opened.append(tag)
        elif opening in paired:
            if not any(_element(other.key) == opening for other in reversed(opened)):
                return fault("crossed-tags", f"{tag} comes before its opening tag", None, tag)
            if _element((inner := opened.pop()).key) != opening:
                return fault("crossed-tags", f"{tag} comes before {inner} is closed", None, tag)
    return None


def _emptied(
    wanted: list[Piece], given: list[Piece], source: str, target: str
) -> Iterator[Finding]:
    """Find a pair that was moved off its words, as machine translation often does."""
    if (empty := _empty_pairs(given, target)) and not _empty_pairs(wanted, source):
        reason = f"nothing stands between the tags {empty[0]}"
        yield fault("lost-tag", reason, None, empty[0], "warning")


def _empty_pairs(tags: list[Piece], text: str) -> list[Piece]:
    return [
        Piece(f"{start.text}{end.text}", (start.span[0], end.span[1]), "")
        for start, end in pairwise(tags)
        if not text[start.span[1] : end.span[0]].strip()
        and _opening(end.key) == _element(start.key)
    ]
