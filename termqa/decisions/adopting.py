"""Decisions that were made for a bank with another name, and handing them to one that is in use."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from msgspec import UNSET, Struct
from msgspec.structs import replace

from termqa.banks.compiled import CompiledBanks
from termqa.decisions.applying import has_lapsed, on_standing_text, only_for
from termqa.decisions.records import (
    FORMAT,
    AddedTerm,
    BankDecision,
    Correction,
    Decision,
    Decline,
    Exemption,
    Judgement,
    TermDecision,
    Undo,
    folded,
    new_id,
    now,
)
from termqa.decisions.store import ADOPTION, Entries, Store, Stores, in_force, record
from termqa.messages import count
from termqa_importers.banks.formats import may_be_bank
from termqa_importers.errors import InputError
from termqa_importers.languages import same_direction

# Stands for the bank of the decisions in format 1, which name none.
UNASSIGNED = "unassigned"


class Offer(Struct, frozen=True):
    """The decisions for the bank named `origin`, each with the bank in use that it fits."""

    origin: str
    decisions: list[tuple[Store, BankDecision, Path]]

    def __str__(self) -> str:
        names = " and ".join(dict.fromkeys(bank.name for *_, bank in self.decisions))
        number = count(len(self.decisions), "decision")
        if self.origin == UNASSIGNED:
            return f"{number} from termqa 0.1 with no bank named: applied to {names} too."
        return f"{number} made for {self.origin}: not applied to {names}."


def offers(
    banks: Sequence[Path], compiled: Collection[CompiledBanks], job: Sequence[Path], stores: Stores
) -> list[Offer]:
    """Find what was decided for other banks on the terms of those in use, bank by bank."""
    of_job, of_banks = stores.of(job), stores.of(banks)
    standing = {d.id for store in of_job for d in on_standing_text(store)}
    standing.update(d.id for file in job for d in only_for(stores, file))
    answered = _subjects(d for store in {*of_job, *of_banks} for d in _answers(store))
    found = defaultdict(list)
    for store in dict.fromkeys(of_banks + of_job):
        for d in (d for d in store.in_force() if isinstance(d, BankDecision) and d.bank != ""):
            if d.bank is not UNSET and all(d.is_for(bank.name) for bank in banks):
                continue
            if not (d.id in standing if _is_the_jobs(d) else store in of_banks):
                continue
            for bank in dict.fromkeys(Path(name) for c in compiled for name in _banks_for(d, c)):
                key, origin = folded(bank.name), d.bank or UNASSIGNED
                answers = (type(d), replace(d, bank=key).subject), (Decline, (folded(origin), key))
                if d.bank is UNSET or answered.isdisjoint(answers):
                    found[origin].append((store, d, bank))
    return [Offer(*pair) for pair in found.items()]


def _subjects(decisions: Iterable[BankDecision | Decline]) -> set[object]:
    """What was decided on. A judgement also answers those of format 1, which have no language."""
    made = list(decisions)
    plain = [replace(d, language="", context="") for d in made if isinstance(d, Judgement)]
    return {(type(d), d.subject) for d in (*made, *plain)}


def _is_the_jobs(decision: BankDecision) -> bool:
    """Whether it is kept in the job's store, and not in the bank's."""
    is_limited = isinstance(decision, TermDecision) and bool(decision.files)
    return is_limited or isinstance(decision, Judgement)


def _answers(store: Store) -> Iterable[BankDecision | Decline]:
    """What was decided for a bank, even if it was taken back by itself, is not offered again."""
    undone = store.undone()
    return (
        d
        for d in store.history
        if isinstance(d, BankDecision | Decline)
        and not (d.id in undone and (isinstance(d, Decline) or _is_adoption(undone[d.id])))
    )


def _is_adoption(decision: Decision) -> bool:
    return (decision.step or "").startswith(ADOPTION)


def _banks_for(decision: BankDecision, banks: CompiledBanks) -> list[str]:
    """List the paths of the banks that a decision could hold for."""
    if isinstance(decision, Correction):
        return banks.correctable.get(decision.id, [])
    if isinstance(decision, Judgement):
        concepts = [] if decision.implied_by else banks.named(decision.term)
    elif not same_direction(decision.languages, banks.languages):
        return []
    elif isinstance(decision, AddedTerm):
        concepts = [] if banks.named(decision.source) else banks.concepts[:1]
    elif isinstance(decision, Exemption):
        name = decision.name.casefold()
        concepts = [c for c in banks.concepts if c.source and c.source.casefold() in name]
    else:
        concepts = [] if has_lapsed(decision, banks) else banks.named(decision.term)
    return [concept.bank for concept in concepts]


def is_worth_telling(offer: Offer, job: Collection[Path]) -> bool:
    """Decisions that name no bank are in doubt only where a folder has several."""
    banks, checked = {bank for *_, bank in offer.decisions}, {file.resolve() for file in job}
    return offer.origin != UNASSIGNED or any(
        other != bank and other.resolve() not in checked and may_be_bank(other)
        for bank in banks
        for other in bank.parent.iterdir()
    )


def chosen(available: list[Offer], origin: str) -> Offer:
    """Take the offer from the bank with this name, or with none the only one."""
    fitting = [o for o in available if not origin or folded(o.origin) == folded(Path(origin).name)]
    if len(fitting) == 1:
        return fitting[0]
    if not available:
        problem = "No decision for another bank fits this job and its banks"
        raise InputError(None, problem, "List the decisions with “termqa decisions”")
    names = ", ".join(offer.origin for offer in available)
    raise InputError(None, f"There are decisions to adopt from {names}", "Name one with --from")


def adopt(offer: Offer, stores: Stores) -> str:
    """Copy the decisions for their new banks, and return the name that undoes it all.

    Those that named no bank then hold for no other.
    """
    step, copies, undos = ADOPTION + secrets.token_hex(3), Entries(), dict[str, Store]()
    # What has been decided for the bank itself stays as it is.
    decided = (d for d in in_force(stores.opened.values()) if isinstance(d, BankDecision))
    subjects = _subjects(decided)
    for store, decision, bank in offer.decisions:
        copy = replace(decision, id=new_id(), at=now(), format=FORMAT, step=step, bank=bank.name)
        if (type(copy), copy.subject) not in subjects:
            copies.append((store if _is_the_jobs(copy) else stores.beside(bank), copy))
        if offer.origin == UNASSIGNED:
            undos[decision.id] = store
    # An assignment that is cut short must leave the old decisions in force.
    record(copies)
    record([(store, Undo(undoes=name, step=step)) for name, store in undos.items()])
    return step


def decline(offer: Offer, stores: Stores) -> None:
    """Never offer these banks that one's decisions again."""
    if offer.origin == UNASSIGNED:
        problem = "Decisions that name no bank hold for every bank until they are assigned"
        raise InputError(None, problem, "Run “termqa adopt” with the bank that they were made for")
    banks = dict.fromkeys(bank for *_, bank in offer.decisions)
    record([(stores.beside(bank), Decline(other=offer.origin, bank=bank.name)) for bank in banks])
