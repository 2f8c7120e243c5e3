"""What was used instead of each term, and how often."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, count

from msgspec import Struct
from msgspec.structs import replace

from termqa.analysis.cooccurrence import Cooccurrence, Sample, Words
from termqa.analysis.methods import Prescription, place_in
from termqa.findings import Finding
from termqa.jobs.checking import Result
from termqa.matching.matcher import Matcher
from termqa.words.markup import without_tags
from termqa.words.morphology import morphology
from termqa_importers.records import Languages

MOST_SAMPLES = 30
_MOST_EXAMPLES = 3
_BATCH = 2000


class Case(Struct, frozen=True, gc=False):
    """A segment that misses a term. Only the first few of a term need their `source`."""

    segment: str
    source: str
    target: str
    found: str
    is_forbidden: bool
    place: float


class Rendering(Struct, frozen=True):
    """Words that were used instead of a term. `examples` are segment numbers."""

    text: str
    count: int
    examples: tuple[str, ...]
    is_forbidden: bool


def with_instead(result: Result) -> Result:
    """Say what each finding of a missing term has instead, for the report and the screen alike."""
    findings = result.findings + result.hidden
    in_job = sorted(enumerate(findings), key=lambda pair: (pair[1].document, pair[1].position))
    for languages, usual in result.samples.items():
        missing = defaultdict(list)
        for index, f in in_job:
            if f.kind == "missing" and f.languages == languages:
                missing[Prescription(f.term, f.expected)].append(index)
        cases = {term: [_case(findings[n]) for n in indexes] for term, indexes in missing.items()}
        for term, used in words_used(cases, usual, languages).items():
            for index, text in zip(missing[term], used, strict=True):
                findings[index] = replace(findings[index], instead=text)
    return result.with_findings(findings)


def _case(f: Finding) -> Case:
    return Case(f.segment, f.source, f.target, f.instead, False, place_in(f.source, f.source_span))


def words_used(
    cases: Mapping[Prescription, Sequence[Case]],
    usual: Sequence[tuple[str, str]],
    languages: Languages,
) -> dict[Prescription, list[str]]:
    """For each case, what stands for the term, or "" if that is not known.

    `usual` are segments from anywhere in the job.
    """
    source, target = map(_words_of, languages.pair)
    used = {term: _as_found(missed, target) for term, missed in cases.items()}
    unknown = {term: [c for c in missed if not c.found] for term, missed in cases.items()}
    samples = {term: _samples(missed) for term, missed in unknown.items() if missed}
    if not samples:
        return used
    finder = Cooccurrence(usual, source, target)
    phrases = {t: finder.phrases(t.term, t.expected, missed) for t, missed in samples.items()}
    numbers = dict(zip(dict.fromkeys(chain(*phrases.values())), count()))
    matcher = Matcher(list(numbers), morphology(languages.target))
    waiting = [(t, n) for t in phrases if phrases[t] for n, c in enumerate(cases[t]) if not c.found]
    for start in range(0, len(waiting), _BATCH):
        batch = waiting[start : start + _BATCH]
        found = matcher.find([cases[term][index].target for term, index in batch])
        present = set(zip(found.text.tolist(), found.term.tolist(), strict=True))
        for row, (term, index) in enumerate(batch):
            used[term][index] = next((p for p in phrases[term] if (row, numbers[p]) in present), "")
    return used


@lru_cache(2)
def _words_of(tag: str) -> Words:
    return Words(morphology(tag))


def _as_found(cases: Sequence[Case], words: Words) -> list[str]:
    """Give all the forms of one phrase its commonest, and then shortest, spelling."""
    texts = [case.found and without_tags(case.found) for case in cases]
    forms = defaultdict(list)
    for text, times in Counter(filter(None, texts)).items():
        forms[tuple(words.stems(text))].append((-times, len(text), text))
    usual = {text: min(spellings)[2] for spellings in forms.values() for *_, text in spellings}
    return [usual.get(text, "") for text in texts]


def _samples(cases: Sequence[Case]) -> list[Sample]:
    distinct = {case.target: case for case in cases[: 2 * MOST_SAMPLES] if case.source}
    return [Sample(c.source, c.target, c.place) for c in distinct.values()][:MOST_SAMPLES]


def renderings_of(cases: Sequence[Case], used: Sequence[str]) -> list[Rendering]:
    """Count what the cases used, the commonest first."""
    groups = defaultdict(list)
    for case, text in zip(cases, used, strict=True):
        groups[text].append(case)
    groups.pop("", None)
    return [
        Rendering(
            text,
            len(group),
            tuple(case.segment for case in group[:_MOST_EXAMPLES]),
            any(case.is_forbidden for case in group),
        )
        for text, group in sorted(groups.items(), key=lambda group: -len(group[1]))
    ]
