"""Which decisions hold, and what they make of a job's findings."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

from msgspec.structs import replace

from termqa.banks.compiled import CompiledBanks
from termqa.decisions.records import (
    Acceptance,
    Decision,
    Exemption,
    Judgement,
    Mute,
    TermDecision,
    composed,
)
from termqa.decisions.store import Store, Stores
from termqa.digests import digest
from termqa.findings import KINDS, Finding
from termqa_importers.languages import base_language, same_direction


def for_files(stores: Stores, banks: Sequence[Path], files: Sequence[Path]) -> list[TermDecision]:
    """List the decisions on terms for every job with these banks, and for any of these files."""
    general = [d for store in stores.of(banks) for d in store.on_terms() if not d.files]
    return general + list(dict.fromkeys(d for file in files for d in only_for(stores, file)))


def only_for(stores: Stores, file: Path) -> list[TermDecision]:
    """List the decisions on terms that were made "in this job" for a file."""
    store = stores.beside(file)
    if not (limited := [decision for decision in store.on_terms() if decision.files]):
        return []
    name = store.name_of(file)
    return [decision for decision in limited if name in decision.files]


def on_terms(
    decisions: Iterable[Decision], banks: CompiledBanks
) -> tuple[list[TermDecision], list[TermDecision]]:
    """Sort the decisions on the banks' terms into those that hold and those that have lapsed.

    Each has its term as the banks now spell it.
    """
    held: list[TermDecision] = []
    lapsed: list[TermDecision] = []
    for d in decisions:
        if not isinstance(d, TermDecision) or not same_direction(d.languages, banks.languages):
            continue
        if isinstance(d, Exemption):
            held += [d] if any(map(d.is_for, banks.shared)) else []
        elif concept := next((c for c in banks.named(d.term) if d.is_for(c.bank)), None):
            (lapsed if has_lapsed(d, banks) else held).append(replace(d, term=concept.name))
    return held, lapsed


def has_lapsed(decision: Acceptance | Mute, banks: CompiledBanks) -> bool:
    """Whether the banks now say something else of the term than when this was decided."""
    return decision.prescribed not in ("", banks.prescription(decision.term))


class Judgements:
    """The dismissals, confirmations and queries that hold in a job's stores.

    One that a decision on a term implied holds while that decision is `held`, but only for the
    statistics and for undo. What that decision leaves of a finding stays open.
    """

    def __init__(self, stores: list[Store], held: Iterable[TermDecision]) -> None:
        self._taken = dict.fromkeys(stores, 0)
        self._by_texts: dict[tuple[str, ...], dict[tuple[Store, Judgement], None]] = {}
        self._terms: set[str] = set()
        self.catch_up(held)

    def catch_up(self, held: Iterable[TermDecision]) -> None:
        """Take in what the stores have gained."""
        self._causes = {"", *(decision.id for decision in held)}
        for store, taken in self._taken.items():
            for decision in store.stirred[taken:]:
                if isinstance(decision, Judgement):
                    self._by_texts.setdefault(texts := decision.texts, {})[store, decision] = None
                    self._terms.add(texts[0])
            self._taken[store] = len(store.stirred)

    @property
    def _all(self) -> Iterator[Judgement]:
        return (judgement for store in self._taken for judgement in on_standing_text(store))

    @property
    def holding(self) -> list[Judgement]:
        return [judgement for judgement in self._all if judgement.implied_by in self._causes]

    def of(self, finding: Finding, is_implied: bool = False) -> Judgement | None:
        if normalize("NFC", finding.term) not in self._terms:
            return None
        fitting = [
            (store, j)
            for store, j in reversed(self._by_texts.get(_texts(finding), {}))
            if bool(j.implied_by) == is_implied and j.id not in store.undone()
            if j.implied_by in self._causes and _fits(j, finding) and _stands(j, store)
        ]
        return max(fitting, key=_precedence)[1] if fitting else None

    def ever_made_on(self, finding: Finding) -> list[tuple[Store, Judgement]]:
        """List a finding's judgements, with those that later ones have replaced."""
        alike = self._by_texts.get(_texts(finding), {})
        return [(s, j) for s, j in alike if _fits(j, finding) and j.id not in s.undone()]

    def applied(self, finding: Finding) -> Finding:
        if finding.decision or not (judgement := self.of(finding)):
            return finding
        return replace(finding, decision=judgement.verdict)

    def left_behind(self, findings: list[Finding], known: Collection[str]) -> Iterator[str]:
        """Warn if a flag is back, as the decision that cleared it is not among the `known` ids."""
        texts = {j.texts for j in self._all if j.implied_by and j.implied_by not in known}
        if texts and (back := next((f for f in findings if _texts(f) in texts), None)):
            yield (
                f"“{back.term}” was decided on with a bank in another folder. To keep the "
                "decisions on terms, copy termqa.decisions.jsonl from there to this bank's folder."
            )


def _precedence(pair: tuple[Store, Judgement]) -> tuple[object, ...]:
    """The latest of all stores holds, but one on a single finding before one on all alike."""
    store, judgement = pair
    return judgement.offset is not None, judgement.at, str(store.path)


def on_standing_text(store: Store) -> Iterator[Judgement]:
    return (d for d in store.history if isinstance(d, Judgement) and _stands(d, store))


def _stands(judgement: Judgement, store: Store) -> bool:
    """Whether it is in force, and is no confirmation that only came with a correction.

    Those count in the statistics. If the faulty text comes back, its flag is open again.
    """
    return not store.state(judgement) and not (judgement.is_real and store.is_corrected(judgement))


def is_about(judgement: Judgement, finding: Finding) -> bool:
    return judgement.texts == _texts(finding) and _fits(judgement, finding)


def _fits(judgement: Judgement, finding: Finding) -> bool:
    language = base_language(finding.languages.target)
    return (
        judgement.offset in (None, offset_of(finding))
        and judgement.context in ("", context_of(finding))
        and (not language or judgement.language in ("", language))
        and judgement.is_for(finding.bank)
    )


def offset_of(finding: Finding) -> int | None:
    """Tell a finding from others of its kind and subject in one segment, by where it starts."""
    if not (KINDS[finding.kind].repeats and (span := finding.target_span or finding.source_span)):
        return None
    text = finding.target if finding.target_span else finding.source
    return len(composed(text[: span[0]])[0])


def context_of(finding: Finding) -> str:
    """A digest of what an alarm says of other segments. If that changes, it is another alarm."""
    if finding.kind == "inconsistent":
        return digest(*composed(*finding.expected), size=4)
    if finding.kind == "not-started":
        return digest(*re.findall(r"\d+", finding.reason), size=4)
    return ""


def untouched(flag: Finding, findings: Iterable[Finding]) -> Finding | None:
    """Find the one finding of an edited translation that says of the same words what a flag did."""
    same = [
        f
        for f in findings
        if (flag.kind, flag.term, flag.found) == (f.kind, f.term, f.found)
        and (flag.reason == f.reason or flag.kind == "missing")
        and (flag.instead or "") in f.target
        and (flag.check == "terms" or flag.target_span or flag.source_span)
        and (flag.check == "terms" or flag.source_span == f.source_span)
    ]
    return same[0] if len(same) == 1 else None


def untouched_by_its_words(judgement: Judgement, text: str) -> Judgement | None:
    """With no bank to check by, make a judgement fit a new text that has its words as they were."""
    if judgement.words is None:
        return None
    words, old, new = composed(judgement.words, judgement.target, text)
    if not words:
        return replace(judgement, target=text) if judgement.offset is None else None
    pattern = re.escape(words)
    before, after = ([found.start() for found in re.finditer(pattern, t)] for t in (old, new))
    whole = {len(re.findall(rf"(?<!\w){pattern}(?!\w)", t)) for t in (old, new)}
    moved = {None: None} | dict(zip(before, after, strict=False))
    is_same = before and len(before) == len(after) and len(whole) == 1 and judgement.offset in moved
    return replace(judgement, target=text, offset=moved[judgement.offset]) if is_same else None


def _texts(finding: Finding) -> tuple[str, ...]:
    return composed(finding.term, finding.kind, finding.source, finding.target)
