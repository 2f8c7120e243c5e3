"""Choosing among the subjects and clients that a bank's entries are marked with."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from termqa.messages import and_more
from termqa_importers.banks.records import BANS, Bank, Entry
from termqa_importers.errors import InputError

_MOST_LISTED = 30


class _Field(NamedTuple):
    noun: str
    of: Callable[[Entry], tuple[str, ...]]


_FIELDS = _Field("subject", lambda e: e.subjects), _Field("client", lambda e: e.clients)


def chosen(bank: Bank, subjects: Sequence[str], clients: Sequence[str]) -> Bank:
    """Keep the entries for these subjects and clients, and those that are marked with none.

    Where nothing is chosen, the bank warns of terms whose translation depends on the choice.
    """
    entries = bank.entries
    choices = list(zip(_FIELDS, (subjects, clients), strict=True))
    for field, names in choices:
        if keys := set(map(_key, names)):
            entries = [e for e in entries if not field.of(e) or keys & _keys(field.of(e))]
    warnings = [text for field, names in choices if not names for text in _rivals(entries, field)]
    return replace(bank, entries=entries, warnings=bank.warnings + warnings)


def refuse_unknown(banks: Sequence[Bank], subjects: Sequence[str], clients: Sequence[str]) -> None:
    """Refuse a name that none of the banks has, as it would leave out every marked entry."""
    for field, names in zip(_FIELDS, (subjects, clients), strict=True):
        if not names:
            continue
        offered = {name for bank in banks for entry in bank.entries for name in field.of(entry)}
        known = _keys(offered)
        for name in names:
            if _key(name) not in known:
                cure = f"Leave the option out: no entry has a {field.noun}"
                cure = f"Choose among {_listed(offered)}" if offered else cure
                raise InputError(f"--{field.noun}", f"no entry has the {field.noun} “{name}”", cure)


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def _keys(names: Iterable[str]) -> set[str]:
    """What names can be chosen by: each whole, or any level of "Law > Contracts"."""
    return {_key(part) for name in names for part in (name, *name.split(">"))}


def _listed(names: Collection[str]) -> str:
    shown = ", ".join(f"“{name}”" for name in sorted(names, key=_key)[:_MOST_LISTED])
    return shown + (f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else "")


def _rivals(entries: list[Entry], field: _Field) -> Iterator[str]:
    """Warn of the source terms that have other translations, or other bans, under other names."""
    by_term: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in filter(field.of, entries):
        for source in entry.source if entry.target else ():
            by_term[source.text.casefold()].append(entry)
    split = [(term, group) for term, group in by_term.items() if _is_split(group, field)]
    if split:
        term, group = split[0]
        names = _listed({name for entry in group for name in field.of(entry)})
        yield (
            f"{group[0].location}: “{term}”{and_more(len(split))} is translated differently for"
            f" the {field.noun}s {names}, and all of them apply. Choose with --{field.noun}."
        )


def _is_split(group: list[Entry], field: _Field) -> bool:
    rules: defaultdict[str, set[tuple[str, bool]]] = defaultdict(set)
    for entry in group if group[1:] else ():
        for name in field.of(entry):
            rules[_key(name)] |= {(t.text.casefold(), t.status in BANS) for t in entry.target}
    return len(set(map(frozenset, rules.values()))) > 1
