"""What was used instead of each term, and how often."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from termqa.analysis.cooccurrence import Cooccurrence, Sample, Words
from termqa.analysis.usage import Prescription
from termqa.matching.matcher import Matcher
from termqa.words.markup import without_tags
from termqa.words.morphology import morphology
from termqa_importers.records import Languages

MOST_SAMPLES = 30
MOST_USUAL = 4000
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
    """`examples` are segment numbers."""

    text: str
    count: int
    examples: tuple[str, ...]
    is_forbidden: bool


def words_used(
    cases: Mapping[Prescription, Sequence[Case]],
    usual: Sequence[tuple[str, str]],
    languages: Languages,
) -> dict[Prescription, list[str]]:
    """For each case, what stands for the term, or "" if that is not known.

    `usual` are segments from anywhere in the job.
    """
    source, target = (Words(morphology(tag)) for tag in languages.pair)
    used = {term: _as_found(own, target) for term, own in cases.items()}
    unknown = {term: [c for c in own if not c.found] for term, own in cases.items()}
    samples = {term: _samples(own) for term, own in unknown.items() if own}
    if not samples:
        return used
    finder = Cooccurrence(usual, source, target)
    phrases = {term: finder.phrases(term.term, term.expected, own) for term, own in samples.items()}
    distinct = dict.fromkeys(phrase for own in phrases.values() for phrase in own)
    numbers = {phrase: number for number, phrase in enumerate(distinct)}
    matcher = Matcher(list(numbers), morphology(languages.target))
    waiting = [
        (t, n) for t, own in phrases.items() if own for n, c in enumerate(cases[t]) if not c.found
    ]
    for start in range(0, len(waiting), _BATCH):
        batch = waiting[start : start + _BATCH]
        found = matcher.find([cases[term][index].target for term, index in batch])
        present = set(zip(found.text.tolist(), found.term.tolist(), strict=True))
        for row, (term, index) in enumerate(batch):
            used[term][index] = next((p for p in phrases[term] if (row, numbers[p]) in present), "")
    return used


def _as_found(cases: Sequence[Case], words: Words) -> list[str]:
    """The forms of one phrase all get its commonest, and then shortest, spelling."""
    texts = [case.found and without_tags(case.found) for case in cases]
    forms = defaultdict(list)
    for text, count in Counter(filter(None, texts)).items():
        forms[tuple(words.stems(text))].append((-count, len(text), text))
    usual = {text: min(own)[2] for own in forms.values() for *_, text in own}
    return [usual.get(text, "") for text in texts]


def _samples(cases: Sequence[Case]) -> list[Sample]:
    distinct = {case.target: case for case in cases[: 2 * MOST_SAMPLES] if case.source}
    return [Sample(c.source, c.target, c.place) for c in distinct.values()][:MOST_SAMPLES]


def renderings_of(cases: Sequence[Case], used: Sequence[str]) -> list[Rendering]:
    """The commonest first."""
    groups = defaultdict(list)
    for case, text in zip(cases, used, strict=True):
        groups[text].append(case)
    groups.pop("", None)
    return [
        Rendering(
            text,
            len(own),
            tuple(case.segment for case in own[:_MOST_EXAMPLES]),
            any(case.is_forbidden for case in own),
        )
        for text, own in sorted(groups.items(), key=lambda group: -len(group[1]))
    ]
