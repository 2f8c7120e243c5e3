"""Allowed synonyms that are mixed in one job."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from termqa.checking.findings import Finding


class Use(Struct, frozen=True):
    """How often a synonym is used, and its first place as a finding that lacks only a reason."""

    count: int
    first: Finding


# By source term and synonym.
Uses = dict[tuple[str, str], Use]


def add_use(uses: Uses, key: tuple[str, str], use: Use) -> None:
    earlier = uses.get(key)
    uses[key] = Use(earlier.count + use.count, earlier.first) if earlier else use


def mixed_synonyms(uses: Uses) -> Iterator[Finding]:
    """One note for each synonym but the job's usual one, at its first use."""
    by_term: defaultdict[str, dict[str, Use]] = defaultdict(dict)
    for (term, synonym), use in uses.items():
        by_term[term][synonym] = use
    for synonyms in by_term.values():
        ranked = sorted(
            synonyms.items(), key=lambda s: (-s[1].count, s[1].first.expected.index(s[0]))
        )
        counts = ", ".join(f"“{synonym}” ({use.count})" for synonym, use in ranked)
        for _, use in ranked[1:]:
            yield replace(use.first, reason=f"the job mixes {counts}")
