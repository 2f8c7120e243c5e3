"""A finding, which every check makes and every front end shows, and the table of its kinds."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from termqa.words.markup import without_tags
from termqa_importers.records import Languages, Segment

Span = tuple[int, int]
Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
# What a reviewer may decide. Any segment may be edited besides.
Action = Literal["dismiss", "confirm", "mute", "except", "accept"]


class Kind(Struct, frozen=True):
    """What all findings of one kind share.

    With the `scope` "job" a finding depends on other segments, so that checking its own again
    cannot raise it. `severity` is the usual one, which a check may lower or raise.
    """

    check: str
    scope: Literal["segment", "job"]
    severity: Severity
    meaning: str
    actions: tuple[Action, ...]
    # Whether the words that it points at stand in the term's place.
    points_at_rival: bool = True
    # Whether one segment can have several on one subject, which their places tell apart.
    repeats: bool = False


_ALL: tuple[Action, ...] = get_args(Action)
_NO_ACCEPT: tuple[Action, ...] = ("dismiss", "confirm", "mute", "except")


def _plain(
    check: str, severity: Severity, meaning: str, scope: Literal["segment", "job"] = "segment"
) -> Kind:
    """A kind that has nothing to do with the term bank, and so can only be judged one by one."""
    return Kind(check, scope, severity, meaning, ("dismiss", "confirm"), False, True)


# Of each check, the worst first.
KINDS = {
    "forbidden": Kind("terms", "segment", "error", "a forbidden term", _NO_ACCEPT, repeats=True),
    "not-kept": Kind("terms", "segment", "error", "a name that was not left as it is", _ALL),
    "near-miss": Kind("terms", "segment", "warning", "almost the term", _ALL),
    "missing": Kind("terms", "segment", "error", "no form of the term", _ALL),
    "variant": Kind("terms", "segment", "note", "other words, which are probably fine", _ALL),
    "fewer": Kind("terms", "segment", "note", "the term less often than in the source", _ALL),
    "misaligned": Kind("terms", "job", "note", "the translation of another text", _ALL),
    "usage": Kind("terms", "segment", "note", "the bank's note on a term", _NO_ACCEPT, False),
    "reverse": Kind("terms", "job", "note", "a term without its source", _NO_ACCEPT, False, True),
    "mixed": Kind(
        "terms", "job", "note", "one of several synonyms in use", _NO_ACCEPT, repeats=True
    ),
    "changed-number": _plain("numbers", "error", "another value than in the source"),
    "lost-number": _plain("numbers", "error", "a value that the translation lacks"),
    "added-number": _plain("numbers", "warning", "a value that the source lacks"),
    "separator": _plain("numbers", "error", "a point or comma that makes it another value"),
    "unit": _plain("numbers", "error", "another unit than in the source"),
    "date-time": _plain("numbers", "error", "another date or time than in the source"),
    "code": _plain("numbers", "error", "a changed code, such as a part number"),
    "lost-tag": _plain("tags", "error", "a tag that the translation lacks"),
    "added-tag": _plain("tags", "error", "a tag that the source lacks"),
    "crossed-tags": _plain("tags", "error", "tags that close in the wrong order"),
    "placeholder": _plain("tags", "error", "a placeholder that is lost, added, changed or broken"),
    "address": _plain("tags", "warning", "a lost or changed web or mail address"),
    "empty": _plain("untranslated", "error", "no translation"),
    "error-value": _plain("untranslated", "error", "a cell with an error value", "job"),
    "no-source": _plain("untranslated", "warning", "a translation with no source", "job"),
    "copied": _plain("untranslated", "warning", "the source, copied as it is"),
    "not-started": _plain("untranslated", "error", "a file that is not translated yet", "job"),
    "inconsistent": _plain("consistency", "warning", "one source, translated in two ways", "job"),
    "same-translation": _plain("consistency", "note", "two sources with one translation", "job"),
    "doubled-word": _plain("typography", "warning", "a word typed twice"),
    "spacing": _plain("typography", "warning", "a doubled, lost or stray space"),
    "unpaired": _plain("typography", "warning", "a bracket or quotation mark without its pair"),
    "punctuation": _plain("typography", "warning", "other punctuation than the source asks for"),
    "rule": _plain("checklist", "warning", "a broken rule of your checklist"),
}
# Each decision that can hide a finding, and what is said of the findings that it hides.
HIDING = {
    "dismissed": "dismissed in review",
    "muted": "on muted terms",
    "accepted": "with accepted renderings",
    "excepted": "inside excepted names",
    "corrected": "cleared or lowered by corrected entries",
    "lowered": "lowered to notes by the memory",
}
_RANKS = {name: rank for names in (SEVERITIES, KINDS) for rank, name in enumerate(names)}


class Finding(Struct, frozen=True, gc=False):
    """One thing to look at in one segment.

    `term` is its subject. `source_span` is where that is in `source`, and `target_span` where
    `found` is in `target`. Both count code points of the text as it was read, tags included.
    """

    check: str
    kind: str
    severity: Severity
    reason: str
    target_span: Span | None = None
    term: str = ""
    expected: tuple[str, ...] = ()
    note: str = ""
    source_span: Span | None = None
    # What cannot stand for the term: its right uses, other terms, and a message's other branches.
    taken_spans: tuple[Span, ...] = ()
    # The path of the first bank that has the term.
    bank: str = ""
    # Its segment: which of the job's documents has it, and where. A check gives its batch's row.
    document: int = 0
    position: int = 0
    file: str = ""
    languages: Languages = Languages()
    segment: str = ""
    source: str = ""
    target: str = ""
    locked: bool = False
    found: str | None = None
    # The words that stand in the term's place, if any do, and where.
    instead: str | None = None
    instead_span: Span | None = None
    # "confirmed", "queried", or one of HIDING.
    decision: str = ""
    # In a review, it keeps this number however its segment is edited.
    number: int = 0

    @property
    def is_alarm(self) -> bool:
        return self.severity != "note"

    @property
    def topic(self) -> str:
        return topic_of(self.kind, self.term)

    @property
    def is_hidden(self) -> bool:
        return self.decision in HIDING

    def in_segment(
        self, segment: Segment, file: str, languages: Languages, document: int, position: int
    ) -> "Finding":
        """Add the segment's place and text, which a check leaves out."""
        found = segment.target[slice(*self.target_span)] if self.target_span else None
        placed = replace(
            self,
            document=document,
            position=position,
            file=file,
            languages=languages,
            segment=segment.id,
            source=segment.source,
            target=segment.target,
            locked=segment.locked,
            found=found,
        )
        return placed.using(self.target_span) if KINDS[self.kind].points_at_rival else placed

    def using(self, span: Span | None) -> "Finding":
        """Say that these words of the translation stand for the term."""
        words = without_tags(self.target[slice(*span)]) if span else None
        return (
            replace(self, instead=words, instead_span=span) if span != self.instead_span else self
        )

    @property
    def shown_span(self) -> Span | None:
        """The words of the translation to highlight."""
        return self.instead_span or self.target_span

    @property
    def has_no_rival(self) -> bool:
        """Whether nothing stands for a missing term, as with a pronoun or an ellipsis."""
        return self.kind == "missing" and not self.instead_span


def topic_of(kind: str, term: str) -> str:
    """What findings are listed under: their term or rule, or else what is wrong."""
    facts = KINDS.get(kind)
    if not facts or facts.check in ("terms", "checklist"):
        return term
    return f"{facts.check.capitalize()}: {facts.meaning}"


def flag(
    kind: str, reason: str, span: Span | None = None, severity: Severity | None = None
) -> Finding:
    """Make a finding that points at `span` of a translation."""
    usual = KINDS[kind]
    return Finding(usual.check, kind, severity or usual.severity, reason, span)


def overlap(one: Span | None, other: Span | None) -> bool:
    return bool(one and other and one[0] < other[1] and other[0] < one[1])


def gravity(finding: Finding) -> tuple[int, bool, int]:
    """A sort key that puts the worst first, and then what is most likely real."""
    return _RANKS[finding.severity], finding.has_no_rival, _RANKS[finding.kind]


def by_term(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Group findings by topic: first the topics with the worst, then those with the most."""
    groups: defaultdict[tuple[str, tuple[str, ...]], list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=gravity):
        expected = finding.expected if finding.check == "terms" else ()
        groups[finding.topic, expected].append(finding)
    return sorted(groups.values(), key=lambda group: (gravity(group[0]), -len(group)))
