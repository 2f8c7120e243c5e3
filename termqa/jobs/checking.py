"""Checks a whole job: from the names of its files to its findings."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from termqa.banks.loading import unused
from termqa.checks.batch import Checked, Sighting
from termqa.checks.checker import JOB_CHECKS, WHOLE_JOB_CHECKS, Outcome
from termqa.checks.choice import CHECKS
from termqa.checks.unfinished import unpaired, with_empty
from termqa.decisions.adopting import UNASSIGNED, is_worth_telling
from termqa.decisions.corrections import added_terms
from termqa.decisions.records import Mute
from termqa.findings import HIDING, Finding, gravity
from termqa.jobs.batches import Tally, batches
from termqa.jobs.direction import sampled, wrong_language
from termqa.jobs.instead import with_instead
from termqa.jobs.saving import reminders
from termqa.jobs.setup import Setup
from termqa.jobs.workers import not_collecting, shared_out
from termqa.messages import Notice, command, count
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, read_part
from termqa_importers.records import Document, Languages, Segment, Selection

# In a file with fewer segments, it is no surprise that no term occurs.
_SEGMENTS_WITH_A_TERM = 20


class Summary(Struct, frozen=True, rename="kebab"):
    """A job's counts. Its `segments` were checked, untranslated or left out, and may be locked.

    What is not translatable is marked so, or has nothing but tags, and is not among them.
    """

    segments: int
    checked: int
    untranslated: int
    left_out: int
    locked: int
    not_translatable: int
    alarms: int = 0
    notes: int = 0
    # The findings that each kind of decision hides.
    dismissed: int = 0
    muted: int = 0
    accepted: int = 0
    excepted: int = 0
    corrected: int = 0
    lowered: int = 0
    # Whether any file had a bank, or terms of its own, to be checked against.
    terms_checked: bool = True
    # The open alarms that are left out, as only new findings were asked for.
    older: int = 0


class Place(Struct, frozen=True):
    """A checked document. `name` is a finding's `file`, and `number` its place in `part`."""

    name: str
    part: Part
    number: int
    path: Path
    sheet: str
    translation: str
    languages: Languages


class Result(Struct, frozen=True):
    """A checked job, with its findings worst first. `notices` are about the input itself.

    `files` were checked, and `unchecked` has an error for each file or row that could not be.
    """

    summary: Summary
    files: list[str]
    findings: list[Finding]
    notices: list[Notice]
    unchecked: list[InputError]
    places: list[Place]
    # How often the sources have each term.
    instances: dict[tuple[str, Languages], int]
    muted: list[str]
    # The findings that a decision keeps out of `findings`.
    hidden: list[Finding] = []
    # The checks that were run, and those that the user left out.
    checks: tuple[str, ...] = ()
    checks_left_out: tuple[str, ...] = ()

    @property
    def dismissed(self) -> list[Finding]:
        return [finding for finding in self.hidden if finding.decision == "dismissed"]

    @property
    def paths(self) -> list[Path]:
        return list(dict.fromkeys(place.path for place in self.places))

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(notice.text for notice in self.notices))

    @property
    def parts(self) -> list[Part]:
        return list(dict.fromkeys(place.part for place in self.places))

    def with_findings(self, findings: list[Finding]) -> "Result":
        """The same job with these findings, of which some may be hidden."""
        findings = sorted(findings, key=gravity)
        hidden = [finding for finding in findings if finding.decision in HIDING]
        shown = [f for f in findings if f.decision not in HIDING] if hidden else findings
        alarms, counts = sum(f.is_alarm for f in shown), Counter(f.decision for f in hidden)
        numbers = {decision: counts[decision] for decision in HIDING}
        summary = replace(self.summary, alarms=alarms, notes=len(shown) - alarms, **numbers)
        return replace(self, summary=summary, findings=shown, hidden=hidden)


class _Checked(Struct):
    """What one document adds to the job, once its file has been read to the end."""

    place: Place
    texts: Checked
    has_terms: bool
    sightings: list[list[Sighting]]
    tally: Tally
    findings: list[Finding] = []
    occurrences: Counter[str] = field(default_factory=Counter)


@not_collecting()
def check_job(paths: Sequence[Path], setup: Setup, processes: int) -> Result:
    checked: list[_Checked] = []
    named = set(paths)
    for part in setup.parts(paths):
        try:
            checked += _check_part(part, part.paths[0] in named, len(checked), setup, processes)
        except InputError as error:
            setup.fail(error)
    if not checked and not setup.failures:
        problem = "no file is in the languages that were asked for"
        cure = "Correct --source-lang or --target-lang"
        raise InputError(", ".join(map(str, paths)), problem, cure)
    findings: list[Finding] = []
    instances: Counter[tuple[str, Languages]] = Counter()
    for document in checked:
        _warn_if_little_was_checked(document, len(checked) == 1, setup)
        findings += document.findings
        instances.update(
            {(t, document.place.languages): n for t, n in document.occurrences.items()}
        )
    if checklist := setup.checks.checklist:
        findings, stopped = checklist.without_stops(findings)
        setup.fail(*checklist.unusable, *stopped)
        setup.warn("checklist", *checklist.warnings)
    _warn_of_idle_banks(checked, setup)
    for number, check in enumerate(JOB_CHECKS):
        findings += check.conclude([s for document in checked for s in document.sightings[number]])
    for name, whole_job_check in WHOLE_JOB_CHECKS.items():
        if name in setup.checks:
            findings += whole_job_check([document.texts for document in checked])
    places = [document.place for document in checked]
    files = list(dict.fromkeys(place.path for place in places))
    setup.progress("Finding what was used instead")
    findings = _judged(with_instead(findings, processes), files, setup)
    _tell_of_other_banks(paths, files, setup)
    _tell_of_bankless_terms(files, setup)
    names, errors = (
        list(dict.fromkeys(place.name for place in places)),
        list(setup.failures.values()),
    )
    held = setup.held(files).values()
    muted = sorted({d.term for decisions in held for d in decisions if isinstance(d, Mute)})
    summary = _summary([d.tally for d in checked], any(d.has_terms for d in checked))
    result = Result(summary, names, [], list(setup.notices), errors, places, dict(instances), muted)
    lacking = {"terms": not summary.terms_checked, "checklist": not setup.checks.checklist}
    return replace(
        result,
        checks=tuple(name for name in CHECKS if name in setup.checks and not lacking.get(name)),
        checks_left_out=tuple(name for name in CHECKS if name not in setup.checks),
    ).with_findings(findings)


def _summary(tallies: list[Tally], terms_checked: bool) -> Summary:
    return Summary(
        sum(tally.segments for tally in tallies),
        sum(tally.segments - tally.untranslated - tally.left_out for tally in tallies),
        sum(tally.untranslated for tally in tallies),
        sum(tally.left_out for tally in tallies),
        sum(tally.locked for tally in tallies),
        sum(tally.not_translatable for tally in tallies),
        terms_checked=terms_checked,
    )


def _judged(findings: list[Finding], files: list[Path], setup: Setup) -> list[Finding]:
    """Mark the findings that were dismissed or confirmed, and warn of what else the stores hold."""
    stores = setup.stores.of(files)
    for store in stores:
        setup.warn("store", *store.warnings)
        setup.notices |= dict.fromkeys(reminders(files, store))
    judgements = setup.judgements(files)
    known = {d.id for store in setup.stores.of(setup.banks.paths) for d in store.history}
    setup.warn("decision", *judgements.left_behind(findings, known))
    return list(map(judgements.applied, findings)) if judgements.holding else findings


def _tell_of_bankless_terms(files: list[Path], setup: Setup) -> None:
    """A term that was added with no bank is not checked once there is one, unless that has it."""
    unchecked = {
        term.about
        for store in setup.stores.of(files)
        for languages, banks in setup.compiled.items()
        for term in added_terms(store, "", languages)
        if not banks.named(term.source)
    }
    if unchecked:
        export = command("termqa", "decisions", files[0], "--export-terms", "added.xlsx")
        setup.warn(
            "other job",
            f"{count(len(unchecked), 'term was', 'terms were')} added in a review with no bank, "
            f"and not checked now. Run “{export}”, and add that file with --terms.",
        )


def _tell_of_other_banks(paths: Sequence[Path], files: list[Path], setup: Setup) -> None:
    for offer in setup.offers(files):
        if is_worth_telling(offer, files):
            adopt = setup.command("adopt", paths, "--from", offer.origin)
            ways = f"To use them, run “{adopt}”. With --none, they are not offered again."
            if offer.origin == UNASSIGNED:
                ways = f"If they are this bank's, keep them to it with “{adopt}”."
            setup.warn("other bank", f"{offer} {ways}")


def _check_part(
    part: Part, is_named: bool, first: int, setup: Setup, processes: int
) -> list[_Checked]:
    """Check a part's documents, which are the job's from number `first` on."""
    found = list(enumerate(read_part(part, setup.selection)))
    setup.fail(*(error for _, document in found for error in document.unchecked))
    # Of a folder or a file with several pairs of languages, the options choose one.
    if len(found) > 1 or (found and not is_named):
        found = [(number, document) for number, document in found if setup.takes(document)]
        if not found:
            return []
    checked = [
        _check_document(document, part, number, in_job, setup, processes)
        for in_job, (number, document) in enumerate(found, first)
    ]
    if not any(d.tally.segments or d.tally.not_translatable for d in checked):
        raise no_source_text(part)
    return checked


def _check_document(
    document: Document, part: Part, number: int, in_job: int, setup: Setup, processes: int
) -> _Checked:
    checker = setup.checker(document)
    # A name that the system could not decode has no place in JSON.
    name, languages = document.name.encode(errors="replace").decode(), checker.languages
    place = Place(
        name, part, number, document.path, document.sheet, document.translation, languages
    )
    tally = Tally()
    texts = Checked(name, in_job, languages, [], tally.positions)
    checked = _Checked(place, texts, bool(checker.concepts), [[] for _ in JOB_CHECKS], tally)

    def placed(finding: Finding) -> Finding:
        return texts.placed(finding, done + finding.position)

    work = batches(document, setup.skip, tally)
    for batch, outcome in shared_out(checker.check, work, list[Segment], Outcome, processes):
        done = len(texts.segments)
        texts.segments += batch
        checked.findings += map(placed, outcome.findings)
        for gathered, seen in zip(checked.sightings, outcome.sightings, strict=True):
            gathered += [replace(s, finding=placed(s.finding)) for s in seen]
        checked.occurrences.update(outcome.occurrences)
        setup.progress(f"Checking {document.name}: {tally.segments:,} segments")
    if error := wrong_language(document, sampled(texts.segments), languages):
        setup.fail(error)
    checked.findings += unpaired(texts, tally.faulty)
    if "untranslated" in setup.checks:
        checked.findings = with_empty(checked.findings, texts, tally.empties)
    return checked


def _warn_if_little_was_checked(document: _Checked, is_alone: bool, setup: Setup) -> None:
    name, tally = document.place.name, document.tally
    # Where one file is the whole job, it is each of its banks that is named.
    is_telling = not setup.banks.paths if is_alone else tally.segments >= _SEGMENTS_WITH_A_TERM
    has_ban = any(f.is_alarm and f.check == "terms" for f in document.findings)
    if any(finding.kind == "not-started" for finding in document.findings[:1]):
        return
    if tally.untranslated + tally.left_out == tally.segments:
        is_new = tally.segments and not tally.left_out
        lack = "has a translation" if is_new else "is both open and translated"
        setup.warn("untranslated", f"{name}: no segment {lack}, so nothing was checked.")
    elif is_telling and document.has_terms and not (document.occurrences or has_ban):
        setup.warn("bank", f"{name}: no term occurs in the source. Is the bank's direction right?")


def _warn_of_idle_banks(checked: list[_Checked], setup: Setup) -> None:
    """Name each bank that had no part in the result, as that would look like a pass."""
    if not (setup.compiled and any(document.texts.segments for document in checked)):
        return
    found = {term for document in checked for term in document.occurrences}
    flagging = {f.bank for document in checked for f in document.findings if f.is_alarm}
    sources = defaultdict[str, set[str]](set)
    for banks in setup.compiled.values():
        for name in banks.shared:
            sources[name] |= banks.sources_of(name)
    setup.warn("bank", *unused(setup.banks, sources))
    for name, terms in sources.items():
        if terms and terms.isdisjoint(found) and name not in flagging:
            cause = "Is it the right bank, and is its direction right?"
            setup.warn("bank", f"{name}: of this bank, no term occurs in the source. {cause}")


def reopened(places: Sequence[Place], selection: Selection) -> Iterator[tuple[Place, Document]]:
    """Read each place's document again. A file that holds several is read once for them all."""
    for part, in_part in groupby(places, lambda place: place.part):
        documents = read_part(part, selection)
        yield from ((place, documents[place.number]) for place in in_part)


def no_source_text(part: Part) -> InputError:
    return InputError(part.paths[0], "there is no source text", "Check that it is the right file")
