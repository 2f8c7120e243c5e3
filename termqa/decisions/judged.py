"""Reviewers' judgements of flags, applied to findings."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from msgspec.structs import replace

from termqa.decisions.records import Decision, Judgement
from termqa.findings import Finding

# A flag's term, kind, source and translation.
FlagKey = tuple[str, str, str, str]


def key_of(finding: Finding) -> FlagKey:
    return finding.term, finding.kind, finding.source, finding.target


def judgements_in(decisions: Iterable[Decision], held: Collection[str]) -> dict[FlagKey, Judgement]:
    """One that a decision on a term implied counts only while that decision's id is in `held`."""
    judgements = (decision for decision in decisions if isinstance(decision, Judgement))
    return {own.flag: own for own in judgements if not own.implied_by or own.implied_by in held}


def as_judged(findings: list[Finding], judgements: Mapping[FlagKey, Judgement]) -> list[Finding]:
    if not judgements:
        return findings
    states = {key: "confirmed" if own.is_real else "dismissed" for key, own in judgements.items()}
    return [replace(f, decision=states.get(key_of(f), "")) for f in findings]


def left_behind(
    findings: list[Finding], decisions: Iterable[Decision], known: Collection[str]
) -> Iterator[str]:
    """Warns if a flag is back because the decision that cleared it is not among the `known` ids."""
    implied = (own for own in decisions if isinstance(own, Judgement) and own.implied_by)
    flags = {own.flag for own in implied if own.implied_by not in known}
    if flags and (back := next((f for f in findings if key_of(f) in flags), None)):
        yield (
            f"“{back.term}” was decided on with a bank in another folder. To keep the decisions "
            "on terms, copy termqa.decisions.jsonl from there to this bank's folder."
        )
