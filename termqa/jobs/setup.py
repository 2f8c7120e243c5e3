"""The user's choices for a job, and the checker that they make for each of its documents."""

from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from termqa.banks.compiled import BankCache, CompiledBanks
from termqa.banks.concepts import TermPairs, concepts_of, indexes_of
from termqa.banks.loading import (
    BankChoice,
    LoadedBank,
    concepts_in,
    gaps_in,
    load_banks,
    other_regions,
    readings_of,
    refuse_unusable,
    shared_sources,
)
from termqa.checks.checker import Checker
from termqa.checks.choice import ONLY_TERMS, CheckChoice
from termqa.decisions.adopting import Offer, offers
from termqa.decisions.applying import Judgements, for_files, on_terms, only_for
from termqa.decisions.corrections import added_terms, correctable, corrected_banks
from termqa.decisions.records import Correction, EntryDecision, TermDecision
from termqa.decisions.store import Stores, in_force
from termqa.findings import Finding
from termqa.jobs.batches import Skip
from termqa.jobs.direction import named_languages, sampled
from termqa.messages import Notice, NoticeKind, command, sentence
from termqa.words.identification import are_swapped
from termqa.words.morphology import morphology
from termqa_importers.banks.formats import has_termbase
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, list_job
from termqa_importers.languages import LacksLanguagesError, same_direction
from termqa_importers.records import Document, Languages, Selection

# Is told, in a few words, what the job is doing.
Progress = Callable[[str], None]


class Setup:
    """Makes the checker for each pair of languages, and gathers all warnings about the input."""

    def __init__(
        self,
        banks: BankChoice,
        selection: Selection,
        skip: Skip,
        progress: Progress,
        checks: CheckChoice,
    ) -> None:
        self.checks = checks
        self.banks, self.selection, self.skip, self.progress = banks, selection, skip, progress
        self.notices: dict[Notice, None] = {}
        self.failures: dict[str, InputError] = {}
        self.stores = Stores(banks.decisions)
        self.compiled: dict[Languages, CompiledBanks] = {}
        # These are by as much of the languages as a document names. The banks may add the rest.
        self._checkers: dict[Languages, Checker] = {}
        self._unserved: dict[Languages, InputError] = {}
        # Those with no bank, or with one file's decisions, by all that they are made of.
        self._other_checkers: dict[tuple[object, ...], Checker] = {}
        self._loaded: dict[Languages, tuple[list[LoadedBank], Languages]] = {}

    def warn(self, kind: NoticeKind, *texts: str) -> None:
        self.notices |= dict.fromkeys(Notice(kind, text) for text in texts)

    def fail(self, *errors: InputError) -> None:
        """Record what could not be checked. The rest of the job goes on, but it is no pass."""
        self.failures |= {str(error): error for error in errors}

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(notice.text for notice in self.notices))

    def afresh(self) -> "Setup":
        """The same choices, for reading the files and the decisions anew in any thread."""
        return Setup(self.banks, self.selection, self.skip, lambda step: None, self.checks)

    def parts(self, paths: Sequence[Path]) -> list[Part]:
        self.banks = self.banks.without_job(paths)
        checklists = self.checks.checklist.paths if self.checks.checklist else []
        listing = list_job(
            paths, [*self.banks.paths, *checklists, *filter(None, [self.banks.decisions])]
        )
        for path, reason in listing.passed_over.items():
            self.warn("job", f"{path}: {reason}, so it was left out.")
        self.fail(*listing.unchecked)
        if not listing.parts and listing.unchecked:
            raise listing.unchecked[0]
        if not listing.parts:
            cure = "Name a bilingual file, such as XLIFF, TMX, PO, Excel or CSV"
            raise InputError(", ".join(map(str, paths)), "there is nothing to check", cure)
        if "terms" in self.checks:
            self._offer_termbases(listing.parts)
        return listing.parts

    def _offer_termbases(self, parts: list[Part]) -> None:
        """Take a package's own termbase if there is nothing else, and otherwise tell of it."""
        named = {path.resolve() for path in self.banks.paths}
        for package in (part.paths[0] for part in parts if has_termbase(part.paths[0])):
            if len(parts) == 1 and not named:
                self.banks = replace(self.banks, paths=[package], is_assumed=True)
            elif package.resolve() not in named:
                option = command("--terms", package)
                self.warn("bank", f"{package} has a termbase. To use it, add “{option}”.")

    def for_memory(self, languages: Languages) -> "Setup":
        """Set up for other files in one of this job's pairs of languages, with warnings apart."""
        other = Setup(self.banks, Selection(languages), Skip(), self.progress, ONLY_TERMS)
        other._checkers = self._checkers
        return other

    def takes(self, document: Document) -> bool:
        """Whether it is in the languages that the user asked for. If not, that is a warning."""
        if same_direction(document.languages, self.selection.languages):
            return True
        self.warn("job", f"{document.name}: {' to '.join(document.languages.pair)} was left out.")
        return False

    def checker(self, document: Document) -> Checker:
        self.warn("job", *document.warnings)
        languages = self.languages(document)
        if "terms" not in self.checks:
            return self._without_bank(languages)
        if not self.banks.paths:
            return self._of_inline_terms(document, languages)
        if languages not in self._checkers and languages not in self._unserved:
            try:
                self._checkers[languages] = self._of_banks(document, languages)
            except InputError as error:
                if not (isinstance(error, LacksLanguagesError) or self.banks.is_assumed):
                    raise
                self._unserved[languages] = error
        if lack := self._unserved.get(languages):
            self._tell_of_no_bank(document, lack)
            return self._without_bank(languages)
        return self._for_file(self._checkers[languages], document.path)

    def _tell_of_no_bank(self, document: Document, lack: InputError) -> None:
        """Name a document that no bank serves. With no other check to run, that is an error."""
        cause = f"In {lack.file}, {lack.problem}" if lack.file else sentence(lack.problem)[:-1]
        cure = "Add a bank in its languages with --terms, or correct --bank-langs"
        is_named = (
            isinstance(lack, LacksLanguagesError) and lack.file and all(document.languages.pair)
        )
        problem = f"its terms were not checked. {cause}"
        failure = InputError(document.name, problem, cure if is_named else lack.cure)
        if self.checks.named == ONLY_TERMS.named:
            raise failure
        if self.banks.is_assumed and not self.checks.named:
            self.warn("bank", str(failure))
        else:
            self.fail(failure)

    def _for_file(self, checker: Checker, file: Path) -> Checker:
        """Add to a checker the decisions on terms that hold in one file's job only."""
        if not (own := only_for(self.stores, file)):
            return checker
        if (key := (checker, *own)) not in self._other_checkers:
            languages = checker.languages
            self._warn_of_lapsed(on_terms(own, self.compiled[languages])[1], languages)
            self._other_checkers[key] = checker.under(self.held([file])[languages])
        return self._other_checkers[key]

    def _without_bank(self, languages: Languages, added: TermPairs = ()) -> Checker:
        """Check no terms but those that were `added` in a job's review."""
        if (key := (added, languages)) not in self._other_checkers:
            concepts = concepts_of(added, languages.source) if added else []
            self._other_checkers[key] = Checker(concepts, languages, checks=self.checks)
        return self._other_checkers[key]

    def languages(self, document: Document) -> Languages:
        languages = named_languages(document, self.selection.languages)
        is_doubtful = document.languages_are_doubtful
        if is_doubtful and are_swapped(sampled(document.segments()), languages):
            self.warn(
                "language",
                f"{document.name}: its headings say {languages.source} to {languages.target}, "
                "but its text goes the other way, and was checked so.",
            )
            return languages.reversed
        return languages

    def held(self, files: Sequence[Path] = ()) -> dict[Languages, list[TermDecision]]:
        """The decisions on terms that hold now in every job or in one of `files`, by languages."""
        decisions = for_files(self.stores, self.banks.paths, files)
        return {pair: on_terms(decisions, banks)[0] for pair, banks in self.compiled.items()}

    def judgements(self, files: Sequence[Path]) -> Judgements:
        return Judgements(self.stores.of(files), chain(*self.held(files).values()))

    def offers(self, files: Sequence[Path]) -> list[Offer]:
        """What was decided for other banks, and would fit those of a job that has been checked."""
        return offers(self.banks.paths, self.compiled.values(), files, self.stores)

    def command(self, name: str, files: Sequence[Path], *more: str) -> str:
        """Write out a command that takes these files with the same banks and languages."""
        options = {
            "--source-lang": self.selection.languages.source,
            "--target-lang": self.selection.languages.target,
            "--bank-langs": ",".join(filter(None, self.banks.unnamed.pair)),
            "--source": self.selection.source,
            "--target": self.selection.target,
            "--decisions": self.banks.decisions,
        }
        pairs = [
            *(("--terms", path) for path in self.banks.paths),
            *(("--subject", name) for name in self.banks.subjects),
            *(("--client", name) for name in self.banks.clients),
            *options.items(),
        ]
        return command("termqa", name, *files, *chain(*(pair for pair in pairs if pair[1])), *more)

    def prescription(self, finding: Finding) -> str:
        banks = self.compiled.get(finding.languages)
        return banks.prescription(finding.term) if banks else ""

    def loaded_banks(self) -> dict[Languages, list[LoadedBank]]:
        """The banks' entries, which a check has no need of where the cache has their concepts."""
        loaded = map(self._load, self._checkers if self.banks.paths else ())
        return {pair: corrected_banks(banks, self.stores, pair) for banks, pair in loaded}

    def idle_finds(self) -> list[Path]:
        """The banks that only lay in a folder and did not serve, and may be other clients'."""
        used = {name for banks in self.compiled.values() for name in banks.shared}
        return [path for path in self.banks.from_folders if str(path) not in used]

    def _load(self, wanted: Languages) -> tuple[list[LoadedBank], Languages]:
        if wanted not in self._loaded:
            self.progress("Reading the term bank. A language's first use takes some seconds")
            self._loaded[wanted] = load_banks(self.banks, wanted)
        return self._loaded[wanted]

    def _of_banks(self, document: Document, wanted: Languages) -> Checker:
        stores = self.stores.of(self.banks.paths)
        on_entries = [d for d in in_force(stores) if isinstance(d, EntryDecision)]
        corrections = [d for d in on_entries if isinstance(d, Correction)]
        context = [*map(repr, on_entries), *(text for store in stores for text in store.warnings)]
        cache = BankCache(self.banks, wanted, context)
        if not (banks := cache.load()):
            cache.keep(banks := self._compile(document, wanted, corrections))
        languages = banks.languages
        self._open_dictionaries(document, languages)
        if document.direction_is_assumed and banks.is_turned:
            self.warn(
                "language",
                f"{document.name} was checked from {languages.source} to {languages.target}, "
                "as they come, but the bank goes the other way. Choose with --source-lang.",
            )
        self.warn("bank", *banks.warnings)
        held, lapsed = on_terms(for_files(self.stores, self.banks.paths, []), banks)
        self._warn_of_lapsed(lapsed, languages)
        self.compiled[languages] = banks
        checker = Checker(banks.concepts, languages, False, banks, held, self.checks)
        return self._usable(checker, str(self.banks.paths[0]))

    def _warn_of_lapsed(self, lapsed: list[TermDecision], languages: Languages) -> None:
        for decision in (d for d in lapsed if d.languages == languages):
            self.warn(
                "decision",
                f"The decision to {decision} has lapsed, as the bank now prescribes otherwise. "
                f"Make it again, or drop it with “termqa undo {decision.id}”.",
            )

    def _compile(
        self, document: Document, wanted: Languages, corrections: list[Correction]
    ) -> CompiledBanks:
        written, languages = self._load(wanted)
        self._open_dictionaries(document, languages)
        self.progress("Compiling the term bank")
        banks = corrected_banks(written, self.stores, languages)
        refuse_unusable(banks)
        concepts, replaced = concepts_in(banks, languages), []
        if readings_of(banks) != readings_of(written):
            kept = set(concepts)
            replaced = [c for c in concepts_in(written, languages) if c not in kept]
        warnings = [text for loaded in banks for text in (*loaded.warnings, *gaps_in(loaded))]
        return CompiledBanks(
            languages,
            banks[0].bank.entries[0].turned,
            warnings + other_regions(banks, languages),
            concepts,
            replaced,
            correctable(written, corrections),
            indexes_of(concepts + replaced, languages),
            shared_sources(banks, concepts + replaced),
        )

    def _of_inline_terms(self, document: Document, languages: Languages) -> Checker:
        segments = document.segments() if document.may_hold_terms else ()
        lists = dict.fromkeys(segment.terms for segment in segments if segment.terms)
        if not lists and (added := added_terms(self.stores.beside(document.path), "", languages)):
            return self._without_bank(languages, tuple((t.source, t.target) for t in added))
        if not lists and not self.checks.named:
            return self._without_bank(languages)
        if not lists:
            cure = "Name a bank with --terms"
            raise InputError(document.name, "there are no terms to check", cure)
        halves = (list(pair) for pairs in lists for pair in pairs if not all(map(str.strip, pair)))
        if half := next(halves, None):
            self.warn(
                "job", f"{document.name}: terms with an empty side, such as {half}, were left out."
            )
        self._open_dictionaries(document, languages)
        concepts = (concept for pairs in lists for concept in concepts_of(pairs, languages.source))
        checker = Checker(list(dict.fromkeys(concepts)), languages, True, checks=self.checks)
        return self._usable(checker, document.name)

    def _open_dictionaries(self, document: Document, languages: Languages) -> None:
        if not all(languages.pair):
            problem = "neither the job nor the bank names its languages"
            cure = "Give them with --source-lang and --target-lang"
            raise InputError(document.name, problem, cure)
        for tag in languages.pair:
            self.progress(f"Opening the dictionary for {tag}; its first use takes some seconds")
            if fallback := morphology(tag).fallback:
                self.warn("language", f"No dictionary for {tag}: termqa falls back to {fallback}.")

    def _usable(self, checker: Checker, origin: str) -> Checker:
        wordless = checker.source.index.wordless + checker.target.index.wordless
        if all(c.source in checker.source.index.wordless for c in checker.concepts):
            cure = "Give each term words on both sides"
            raise InputError(origin, "there is no usable term", cure)
        if wordless:
            self.warn("bank", f"Terms with no words, such as “{wordless[0]}”, can never be found.")
        return checker
