"""Findings in groups that one decision would settle: a term, and one wording used for it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from msgspec import Struct

from termqa.alignment.wordings import stems, usual_spellings
from termqa.findings import Finding, gravity
from termqa_importers.records import Languages

# A job nearly always uses one other word if it does so this often, and for this share of a term.
_OFTEN, _NEARLY_ALWAYS = 5, 0.8


class Group(Struct, frozen=True):
    """Findings on one term with one `wording`, the worst first.

    `is_usual` if the job nearly always has that wording, so that the bank may be out of date.
    """

    wording: str
    findings: list[Finding]
    is_usual: bool


def groups_of(
    findings: Iterable[Finding], instances: Mapping[tuple[str, Languages], int]
) -> list[Group]:
    """Group findings, with what is most likely real first. `instances` counts each term."""
    alike = defaultdict(list)
    for f in sorted(findings, key=gravity):
        expected = f.expected if f.check == "terms" else ()
        alike[
            f.topic, expected, f.is_alarm, f.decision if f.is_hidden else "", wording_of(f)
        ].append(f)
    return sorted((_group(found, instances) for found in alike.values()), key=_rank)


def wording_of(finding: Finding) -> str:
    """What the findings of one group share: the words used for the term, or else their kind."""
    return stems(finding.instead, finding.languages.target) if finding.instead else finding.kind


def _group(findings: list[Finding], instances: Mapping[tuple[str, Languages], int]) -> Group:
    first = findings[0]
    if not first.instead:
        return Group("", findings, False)
    usual = usual_spellings((f.instead or "" for f in findings), first.languages.target)
    total = sum(instances.get((first.term, pair), 0) for pair in {f.languages for f in findings})
    is_usual = (
        bool(total)
        and first.kind in ("missing", "near-miss")
        and len(findings) >= max(_OFTEN, _NEARLY_ALWAYS * total)
    )
    return Group(usual[first.instead], findings, is_usual)


def _rank(group: Group) -> tuple[object, ...]:
    """Put a ban before other errors, and last the alarms where nothing stands for the term."""
    first = group.findings[0]
    is_sure = first.kind in ("forbidden", "not-kept")
    return (
        not first.is_alarm,
        first.has_no_rival,
        gravity(first)[0],
        not is_sure,
        -len(group.findings),
    )
