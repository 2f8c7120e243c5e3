"""The corrections that a job has had: what each segment was and is, and why it was changed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from termqa.checks.checker import Checker
from termqa.decisions.records import Edit, Judgement, Saved, composed
from termqa.decisions.store import Store
from termqa.findings import KINDS, Finding
from termqa.jobs.checking import Place, Result, reopened
from termqa.jobs.setup import Setup
from termqa_importers.languages import same_direction
from termqa_importers.records import Document, Segment


class Corrected(Struct, frozen=True):
    """A segment as it was, and its translation `after` all its edits, the last of them made `at`.

    `reasons` are the alarms that have gone, and `comments` what reviewers said of them.
    """

    place: Place
    segment: Segment
    after: str
    at: str
    is_saved: bool
    reasons: Sequence[str] = ()
    comments: Sequence[str] = ()
    # The translations that it had between the first and the last.
    between: Sequence[str] = ()


def corrected_in(result: Result, setup: Setup) -> list[Corrected]:
    """List them in the job's order, but not those made in an earlier file of the same name."""
    edits = {store: _edits_in(store) for store in setup.stores.of(result.paths)}
    confirmed = {store: _confirmed_in(store) for store in edits}
    stores = {place: setup.stores.beside(place.path) for place in result.places}
    edited = {
        place: found
        for place, store in stores.items()
        if edits[store] and (found := edits[store].get((store.name_of(place.path), place.sheet)))
    }
    corrected: list[Corrected] = []
    for place, document in reopened(list(edited), setup.selection):
        standing = list(_standing(edited[place], place, document))
        corrected += _explained(standing, setup.checker(document), confirmed[stores[place]])
    return corrected


def _edits_in(store: Store) -> dict[tuple[str, str], list[tuple[Edit, bool]]]:
    """By file and sheet, the edits that were written or are waiting, with whether each was."""
    saved = {name for d in store.history if isinstance(d, Saved) for name in d.edits}
    edits = defaultdict(list)
    for d, state in store.states():
        if isinstance(d, Edit) and (d.id in saved or not state):
            edits[d.file, d.sheet].append((d, d.id in saved))
    return edits


def _confirmed_in(store: Store) -> dict[tuple[str, ...], list[Judgement]]:
    """By their texts, the confirmations and queries, with those that later ones have replaced."""
    confirmed = defaultdict(list)
    for decision, state in store.states():
        if isinstance(decision, Judgement) and decision.is_real is not False and state != "undone":
            confirmed[decision.texts[2:]].append(decision)
    return confirmed


def _standing(
    edits: list[tuple[Edit, bool]], place: Place, document: Document
) -> Iterator[Corrected]:
    """Follow each segment's edits back from the text that it has now."""
    segments = [segment for segment in document.segments() if segment.is_for_translation]
    sources, numbers = Counter(segment.source for segment in segments), Counter[str]()

    def key(source: str, number: str, nth: int | None) -> object:
        """A source that comes only once is known again though rows were added before it."""
        return source if sources[source] == 1 else (source, number, nth or 0)

    by_segment = defaultdict(list)
    for edit, is_saved in edits:
        if same_direction(edit.languages, document.languages):
            by_segment[key(edit.source, edit.segment, edit.nth)].append((edit, is_saved))
    for segment in segments:
        made = by_segment.get(key(segment.source, segment.id, numbers[segment.id]), ())
        numbers[segment.id] += 1
        before, chain = segment.target, []
        for edit, is_saved in reversed(made):
            if is_saved and _is_same(edit.after, before):
                before = edit.before
                chain.append((edit.after, edit.at, True))
            elif not (is_saved or chain) and edit.before == before:
                chain.append((edit.after, edit.at, False))
        if chain and not _is_same(chain[0][0], before):
            between = [text for text, *_ in chain[:0:-1]]
            yield Corrected(place, replace(segment, target=before), *chain[0], between=between)


def _is_same(one: str, other: str) -> bool:
    """A format may write a line's end in its own way."""
    return one.splitlines() == other.splitlines()


def _explained(
    corrected: list[Corrected], checker: Checker, confirmed: dict[tuple[str, ...], list[Judgement]]
) -> Iterator[Corrected]:
    before = _alarms([c.segment for c in corrected], checker)
    after = _alarms([replace(c.segment, target=c.after) for c in corrected], checker)
    for row, one in enumerate(corrected):
        left = {(f.kind, f.term) for f in after[row]}
        gone = [f for f in before[row] if (f.kind, f.term) not in left]
        texts = (composed(one.segment.source, t) for t in (one.segment.target, *one.between))
        settled = {(f.kind, f.term) for f in gone}
        made = (judgement for pair in texts for judgement in confirmed.get(pair, ()))
        judged = [j for j in made if j.is_real or (j.finding, j.term) in settled]
        reasons = [f"{f.term}: {f.reason}" if f.check == "terms" else f.reason for f in gone]
        # What only the whole job showed, or was a mere note, is known from the reviewer's word.
        raised = {f.kind for f in before[row]}
        reasons += [_meaning(j) for j in judged if j.finding in KINDS.keys() - raised]
        said = dict.fromkeys(j.reason for j in judged if j.reason)
        # An answer starts with its question.
        comments = [text for text in said if not any(s.startswith(f"{text}\n") for s in said)]
        yield replace(one, reasons=list(dict.fromkeys(reasons)), comments=comments)


def _meaning(judgement: Judgement) -> str:
    kind = KINDS[judgement.finding]
    return f"{judgement.term}: {kind.meaning}" if kind.check == "terms" else kind.meaning


def _alarms(segments: list[Segment], checker: Checker) -> list[list[Finding]]:
    alarms: list[list[Finding]] = [[] for _ in segments]
    rows = [row for row, segment in enumerate(segments) if segment.target.strip()]
    for row in set(range(len(segments))).difference(rows):
        alarms[row] = checker.alarms(segments[row], "")
    for f in checker.check([segments[row] for row in rows]).findings if rows else ():
        alarms[rows[f.position]] += [f] if f.is_alarm and not f.is_hidden else []
    return alarms
