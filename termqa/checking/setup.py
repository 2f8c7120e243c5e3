"""Settles a document's languages, and makes the checker for them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from termqa.banks.gaps import gaps_in, refuse_unusable
from termqa.banks.shelf import BankChoice, Shelved, open_banks, readings_of, shelve
from termqa.checking.batches import Skip
from termqa.checking.checker import Checker, indexes_of, own_concepts
from termqa.checking.compiled_banks import BankCache, CompiledBanks
from termqa.checking.concepts import Concept, merge
from termqa.checking.direction import is_swapped
from termqa.checking.judged import as_decided, lapsed, on_terms
from termqa.decisions.records import Decision, TermDecision
from termqa.decisions.store import Store, open_stores
from termqa.matching.index import Index
from termqa.words.morphology import morphology
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, list_job
from termqa_importers.languages import may_be_same
from termqa_importers.records import Document, Languages, Selection

# Is told, in a few words, what the job is doing.
Progress = Callable[[str], None]


class Setup:
    """The user's choices for a job. Files in one pair of languages share a checker."""

    def __init__(
        self, banks: BankChoice, selection: Selection, skip: Skip, progress: Progress
    ) -> None:
        self.banks, self.selection, self.skip, self.progress = banks, selection, skip, progress
        self.warnings: dict[str, None] = {}
        # As the banks have them, before any decision on a term.
        self.concepts: dict[Languages, list[Concept]] = {}
        # Of the decisions in the banks' stores: all ids, those that have lapsed, and what holds.
        self.known: set[str] = set()
        self.lapsed: set[str] = set()
        self.held: list[TermDecision] = []
        self._checkers: dict[Languages, Checker] = {}
        self._shelves: dict[Languages, list[Shelved]] = {}
        # For each pair of languages, as much of it as the job itself names.
        self._wanted: dict[Languages, Languages] = {}

    def warn(self, *warnings: str) -> None:
        self.warnings |= dict.fromkeys(warnings)

    def parts(self, paths: Sequence[Path]) -> list[Part]:
        listing = list_job(paths, [*self.banks.paths, *filter(None, [self.banks.decisions])])
        self.warn(
            *(f"{path}: not a bilingual file, so it was left out." for path in listing.passed_over)
        )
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
        if all(map(may_be_same, document.languages.pair, self.selection.languages.pair)):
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
        """An option may add a region to the file's language, but not contradict it."""
        tags = []
        for given, named, side in zip(
            self.selection.languages.pair,
            document.languages.pair,
            ("source", "target"),
            strict=True,
        ):
            if not may_be_same(given, named):
                problem = f"its {side} is in {named}, and not in {given}"
                raise InputError(document.name, problem, f"Correct --{side}-lang")
            tags.append(max(given, named, key=len))
        languages = Languages(*tags)
        if document.languages_are_doubtful and all(tags) and is_swapped(document, languages):
            self.warn(
                f"{document.name}: its headings say {tags[0]} to {tags[1]}, "
                "but its text goes the other way, and was checked so."
            )
            return languages.reversed
        return languages

    def _of_banks(self, document: Document, wanted: Languages) -> Checker:
        stores = open_stores(self.banks.paths, self.banks.decisions)
        decisions = [decision for store in stores for decision in store.in_force()]
        cache = BankCache(self.banks, wanted, stores)
        if not (banks := cache.load()):
            cache.keep(banks := self._compiled(document, wanted, decisions))
        languages = banks.languages
        self._open_dictionaries(document, languages)
        if document.direction_is_assumed and banks.is_turned:
            self.warn(
                f"{document.name} was checked from {languages.source} to {languages.target}, "
                "as they come, but the bank goes the other way. Choose with --source-lang."
            )
        self.warn(*banks.warnings)
        self.concepts[languages], self._wanted[languages] = banks.concepts, wanted
        self._note_decisions(stores, banks)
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

    def _note_decisions(self, stores: list[Store], banks: CompiledBanks) -> None:
        history = [decision for store in stores for decision in store.history]
        in_force = {d.id: d for store in stores for d in store.in_force()}
        for decision in lapsed(banks.concepts, on_terms(history, banks.languages)):
            self.lapsed.add(decision.id)
            if decision.id in in_force:
                self.warn(
                    f"The decision to {decision} has lapsed, as the bank now prescribes otherwise. "
                    f"Make it again, or drop it with “termqa undo {decision.id}”."
                )
        self.known = {decision.id for decision in history}
        self.held = [
            own
            for own in in_force.values()
            if isinstance(own, TermDecision) and own.id not in self.lapsed
        ]

    def shelves(self) -> dict[Languages, list[Shelved]]:
        """The banks' entries, which a check has no need of where the cache has their concepts."""
        for languages in self._wanted.keys() - self._shelves.keys():
            self._shelves[languages] = shelve(
                self.banks, *open_banks(self.banks, self._wanted[languages])
            )
        return {languages: self._shelves[languages] for languages in self._wanted}

    def _of_own_terms(self, document: Document, languages: Languages) -> Checker:
        segments = document.segments() if document.may_hold_terms else ()
        lists = dict.fromkeys(segment.terms for segment in segments if segment.terms)
        if not lists:
            raise InputError(
                document.name, "there are no terms to check", "Name a bank with --terms"
            )
        if half := next(
            (pair for pairs in lists for pair in pairs if not all(map(str.strip, pair))), None
        ):
            self.warn(
                f"{document.name}: terms with an empty side, such as {list(half)}, were left out."
            )
        self._open_dictionaries(document, languages)
        concepts = (concept for pairs in lists for concept in own_concepts(pairs, languages.source))
        return self._new_checker(document.name, list(dict.fromkeys(concepts)), languages)

    def _open_dictionaries(self, document: Document, languages: Languages) -> None:
        if not all(languages.pair):
            problem = "neither the job nor the bank names its languages"
            raise InputError(
                document.name, problem, "Give them with --source-lang and --target-lang"
            )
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
            raise InputError(
                origin, "there is no usable term", "Give each term words on both sides"
            )
        if wordless:
            self.warn(f"Terms with no words, such as “{wordless[0]}”, can never be found.")
        return checker
