"""The user's choices for a job, and the checker that they make for each of its documents."""

from collections.abc import Callable, Sequence
from pathlib import Path

from termqa.banks.compiled import BankCache, CompiledBanks
from termqa.banks.concepts import Concept, merge
from termqa.banks.gaps import gaps_in, refuse_unusable
from termqa.banks.loading import BankChoice, Shelved, open_banks, readings_of, shelve
from termqa.checks.checker import Checker, indexes_of, own_concepts
from termqa.decisions.applying import Standing, as_decided
from termqa.decisions.records import Decision
from termqa.decisions.store import open_stores
from termqa.jobs.batches import Skip
from termqa.jobs.direction import is_swapped, named_languages
from termqa.matching.index import Index
from termqa.words.morphology import morphology
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, list_job
from termqa_importers.languages import same_direction
from termqa_importers.records import Document, Languages, Selection

# Is told, in a few words, what the job is doing.
Progress = Callable[[str], None]


class Setup:
    """Files in one pair of languages share a checker. All warnings about the input gather here."""

    def __init__(
        self, banks: BankChoice, selection: Selection, skip: Skip, progress: Progress
    ) -> None:
        self.banks, self.selection, self.skip, self.progress = banks, selection, skip, progress
        self.warnings: dict[str, None] = {}
        # As the banks have them, before any decision on a term.
        self.concepts: dict[Languages, list[Concept]] = {}
        self.standing = Standing()
        self._checkers: dict[Languages, Checker] = {}
        self._shelves: dict[Languages, list[Shelved]] = {}
        # For each pair of languages, as much of it as the job itself names.
        self._wanted: dict[Languages, Languages] = {}

    def warn(self, *warnings: str) -> None:
        self.warnings |= dict.fromkeys(warnings)

    def parts(self, paths: Sequence[Path]) -> list[Part]:
        listing = list_job(paths, [*self.banks.paths, *filter(None, [self.banks.decisions])])
        for path in listing.passed_over:
            self.warn(f"{path}: not a bilingual file, so it was left out.")
        if not listing.parts:
            cure = "Name a bilingual file, such as XLIFF, TMX, PO, Excel or CSV"
            raise InputError(", ".join(map(str, paths)), "there is nothing to check", cure)
        return listing.parts

    def for_memory(self, languages: Languages) -> "Setup":
        """For other files in a pair of languages that this job has, whose warnings are dropped."""
        other = Setup(self.banks, Selection(languages), Skip(), self.progress)
        other._checkers = self._checkers
        return other

    def takes(self, document: Document) -> bool:
        """Whether it is in the languages that the user asked for. If not, that is a warning."""
        if same_direction(document.languages, self.selection.languages):
            return True
        self.warn(f"{document.name}: {' to '.join(document.languages.pair)} was left out.")
        return False

    def checker(self, document: Document) -> Checker:
        self.warn(*document.warnings)
        languages = self.languages(document)
        if not self.banks.paths:
            return self._of_own_terms(document, languages)
        if languages not in self._checkers:
            self._checkers[languages] = self._of_banks(document, languages)
        return self._checkers[languages]

    def languages(self, document: Document) -> Languages:
        languages = named_languages(document, self.selection.languages)
        if is_swapped(document, languages):
            self.warn(
                f"{document.name}: its headings say {languages.source} to {languages.target}, "
                "but its text goes the other way, and was checked so."
            )
            return languages.reversed
        return languages

    def _of_banks(self, document: Document, wanted: Languages) -> Checker:
        stores = open_stores(self.banks.paths, self.banks.decisions)
        decisions = [decision for store in stores for decision in store.in_force()]
        cache = BankCache(self.banks, wanted, stores)
        if not (banks := cache.load()):
            banks = self._compiled(document, wanted, decisions)
            cache.keep(banks)
        languages = banks.languages
        self._open_dictionaries(document, languages)
        if document.direction_is_assumed and banks.is_turned:
            self.warn(
                f"{document.name} was checked from {languages.source} to {languages.target}, "
                "as they come, but the bank goes the other way. Choose with --source-lang."
            )
        self.warn(*banks.warnings)
        self.concepts[languages], self._wanted[languages] = banks.concepts, wanted
        self.warn(*self.standing.update(stores, banks.concepts, languages))
        concepts = as_decided(banks.concepts, decisions, languages)
        return self._new_checker(str(self.banks.paths[0]), concepts, languages, banks.indexes)

    def _compiled(
        self, document: Document, wanted: Languages, decisions: list[Decision]
    ) -> CompiledBanks:
        self.progress("Reading the term bank")
        banks, languages = open_banks(self.banks, wanted)
        self._open_dictionaries(document, languages)
        self.progress("Compiling the term bank")
        shelf = self._shelves[languages] = shelve(self.banks, banks, languages)
        refuse_unusable(shelf)
        warnings = [w for shelved in shelf for w in (*shelved.warnings, *gaps_in(shelved))]
        concepts = merge(readings_of(shelf), morphology(languages.source))
        indexes = indexes_of(as_decided(concepts, decisions, languages), languages)
        return CompiledBanks(languages, banks[0].entries[0].turned, warnings, concepts, indexes)

    def shelves(self) -> dict[Languages, list[Shelved]]:
        """The banks' entries, which a check has no need of where the cache has their concepts."""
        for languages in self._wanted.keys() - self._shelves.keys():
            banks, _ = open_banks(self.banks, self._wanted[languages])
            self._shelves[languages] = shelve(self.banks, banks, languages)
        return {languages: self._shelves[languages] for languages in self._wanted}

    def _of_own_terms(self, document: Document, languages: Languages) -> Checker:
        segments = document.segments() if document.may_hold_terms else ()
        lists = dict.fromkeys(segment.terms for segment in segments if segment.terms)
        if not lists:
            cure = "Name a bank with --terms"
            raise InputError(document.name, "there are no terms to check", cure)
        halves = (list(pair) for pairs in lists for pair in pairs if not all(map(str.strip, pair)))
        if half := next(halves, None):
            self.warn(f"{document.name}: terms with an empty side, such as {half}, were left out.")
        self._open_dictionaries(document, languages)
        concepts = (concept for pairs in lists for concept in own_concepts(pairs, languages.source))
        return self._new_checker(document.name, list(dict.fromkeys(concepts)), languages)

    def _open_dictionaries(self, document: Document, languages: Languages) -> None:
        if not all(languages.pair):
            problem = "neither the job nor the bank names its languages"
            cure = "Give them with --source-lang and --target-lang"
            raise InputError(document.name, problem, cure)
        for tag in languages.pair:
            self.progress(f"Opening the dictionary for {tag}; its first use takes some seconds")
            if fallback := morphology(tag).fallback:
                self.warn(f"No dictionary for {tag}: termqa falls back to {fallback}.")

    def _new_checker(
        self,
        origin: str,
        concepts: list[Concept],
        languages: Languages,
        indexes: tuple[Index, Index] | None = None,
    ) -> Checker:
        checker = Checker(concepts, languages, not self.banks.paths, indexes)
        wordless = checker.source.index.wordless + checker.target.index.wordless
        if all(c.source in checker.source.index.wordless for c in concepts):
            cure = "Give each term words on both sides"
            raise InputError(origin, "there is no usable term", cure)
        if wordless:
            self.warn(f"Terms with no words, such as “{wordless[0]}”, can never be found.")
        return checker
