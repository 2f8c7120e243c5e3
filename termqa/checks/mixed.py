"""The `mixed` note: a job that uses several allowed synonyms for one term."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from termqa.checks.batch import Batch, Sighting
from termqa.findings import Finding, flag
from termqa.matching.overlaps import longest
from termqa_importers.languages import base_language


class MixedSynonyms:
    def sightings(self, batch: Batch) -> Iterator[Sighting]:
        """Count each synonym of each term, and point at its first use."""
        counts: Counter[tuple[int, str]] = Counter()
        firsts = {}
        for row, comparison in batch.comparisons.items():
            for term, found in comparison.rendered.items():
                rule = comparison.rules.by_source[term]
                # A noun and its verb are no synonyms.
                is_one_word = term not in comparison.rules.senses and not rule.concept.borrowed
                for occurrence in longest(found) if len(rule.allowed) > 1 and is_one_word else ():
                    key = term, comparison.target.term(occurrence)
                    counts[key] += 1
                    if key not in firsts:
                        note = flag("mixed", "", occurrence.span)
                        firsts[key] = rule.about(note, comparison.wanted[term][0].span, row)
        return (Sighting(first, key[1], counts[key]) for key, first in firsts.items())

    @staticmethod
    def conclude(sightings: list[Sighting]) -> Iterator[Finding]:
        """Note each synonym but the job's usual one, at its first use."""
        terms: defaultdict[tuple[str, str], dict[str, Sighting]] = defaultdict(dict)
        for sighting in sightings:
            uses = terms[base_language(sighting.finding.languages.target), sighting.finding.term]
            if first := uses.get(sighting.what):
                sighting = replace(first, count=first.count + sighting.count)
            uses[sighting.what] = sighting
        for uses in terms.values():
            ranked = sorted(
                uses.values(), key=lambda use: (-use.count, use.finding.expected.index(use.what))
            )
            mix = ", ".join(f"“{use.what}” ({use.count})" for use in ranked)
            for use in ranked[1:]:
                yield replace(use.finding, reason=f"the job mixes {mix}")
