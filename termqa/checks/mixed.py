"""Allowed synonyms that are mixed in one job."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from termqa.findings import Finding, Flag
from termqa_importers.records import Languages, Segment


class Use(Struct, frozen=True):
    """How often a batch uses one of a term's synonyms, and where it first does."""

    count: int
    segment: Segment
    flag: Flag


# By source term and synonym.
Uses = dict[tuple[str, str], Use]


def add_use(uses: Uses, synonym: str, segment: Segment, flag: Flag) -> None:
    key = flag.concept.source, synonym
    earlier = uses.get(key)
    uses[key] = replace(earlier, count=earlier.count + 1) if earlier else Use(1, segment, flag)


class SynonymTally:
    """The uses of a file or a whole job, in one target language."""

    def __init__(self) -> None:
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._firsts: dict[tuple[str, str], Finding] = {}

    def add(self, file: str, languages: Languages, uses: Uses) -> None:
        for (term, synonym), use in uses.items():
            self._counts[term][synonym] += use.count
            finding = use.flag.in_segment(file, languages, use.segment)
            self._firsts.setdefault((term, synonym), finding)

    def merge(self, later: "SynonymTally") -> None:
        for term, counts in later._counts.items():
            self._counts[term] += counts
        self._firsts = later._firsts | self._firsts

    def notes(self) -> Iterator[Finding]:
        """One for each synonym but the job's usual one, at its first use."""
        for term, counts in self._counts.items():
            ranked = sorted(
                counts, key=lambda s: (-counts[s], self._firsts[term, s].expected.index(s))
            )
            mix = ", ".join(f"“{synonym}” ({counts[synonym]})" for synonym in ranked)
            for synonym in ranked[1:]:
                yield replace(self._firsts[term, synonym], reason=f"the job mixes {mix}")
