"""Settles a document's languages, and makes the checker for them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from termqa.banks.gaps import gaps_in, refuse_unusable
from termqa.banks.shelf import BankChoice, Shelved, open_banks, readings_of, shelve
from termqa.checking.batches import Skip
from termqa.checking.checker import Checker, own_concepts
from termqa.checking.concepts import Concept, merge
from termqa.checking.direction import is_swapped
from termqa.checking.judged import as_decided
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
        self.shelves: dict[Languages, list[Shelved]] = {}
        # As the banks have them, before any decision on a term.
        self.concepts: dict[Languages, list[Concept]] = {}
        self._checkers: dict[Languages, Checker] = {}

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

    def _of_banks(self, document: Document, languages: Languages) -> Checker:
        banks, languages = open_banks(self.banks, languages)
        self._open_dictionaries(document, languages)
        if document.direction_is_assumed and banks[0].entries[0].turned:
            self.warn(
                f"{document.name} was checked from {languages.source} to {languages.target}, "
                "as they come, but the bank goes the other way. Choose with --source-lang."
            )
        shelf = shelve(self.banks, banks, languages)
        refuse_unusable(shelf)
        self.warn(*(w for shelved in shelf for w in (*shelved.warnings, *gaps_in(shelved))))
        self.concepts[languages] = merge(readings_of(shelf), morphology(languages.source))
        decisions = (decision for shelved in shelf for decision in shelved.store.in_force())
        concepts = as_decided(self.concepts[languages], decisions, languages)
        self.shelves[languages] = shelf
        return self._new_checker(str(self.banks.paths[0]), concepts, languages)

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

    def _new_checker(self, origin: str, concepts: list[Concept], languages: Languages) -> Checker:
        checker = Checker(concepts, languages, own_terms=not self.banks.paths)
        wordless = checker.source.wordless + checker.target.wordless
        if all(c.source in checker.source.wordless for c in concepts):
            raise InputError(
                origin, "there is no usable term", "Give each term words on both sides"
            )
        if wordless:
            self.warn(f"Terms with no words, such as “{wordless[0]}”, can never be found.")
        return checker
