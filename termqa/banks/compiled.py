"""Banks that are ready to check with. A large one is kept in the cache until anything changes."""

import os
from contextlib import suppress
from functools import cached_property
from hashlib import file_digest
from pathlib import Path

import msgspec
from msgspec import Struct

import termqa_importers
from termqa import cache
from termqa.banks.concepts import Concept
from termqa.banks.loading import BankChoice
from termqa.digests import digest
from termqa.matching.index import Index
from termqa_importers.errors import reading
from termqa_importers.records import Languages

# Fewer concepts are compiled in a moment, and need no copy.
_WORTH_KEEPING = 500


class CompiledBanks(Struct, dict=True):
    """The concepts of some banks, as corrections leave them, with their indexes.

    `is_turned` if the first bank was read from its second language to its first.
    """

    languages: Languages
    is_turned: bool
    warnings: list[str]
    concepts: list[Concept]
    # The concepts that corrections have done away with.
    replaced: list[Concept]
    # By the id of each correction, whichever bank it is for, the banks that have its entry.
    correctable: dict[str, list[str]]
    indexes: tuple[Index, Index]
    # By the path of each bank that serves, its source terms that an earlier bank has too.
    shared: dict[str, list[str]]

    def sources_of(self, bank: str) -> set[str]:
        own = (concept.source for concept in self.concepts + self.replaced if concept.bank == bank)
        return {*own, *self.shared[bank]} - {""}

    @cached_property
    def _by_name(self) -> dict[str, list[Concept]]:
        by_name: dict[str, list[Concept]] = {}
        for concept in self.concepts:
            by_name.setdefault(concept.name.casefold(), []).append(concept)
        return by_name

    def named(self, term: str) -> list[Concept]:
        """Find a term's concepts. Its capitals count only where the banks tell aids from AIDS."""
        alike = self._by_name.get(term.casefold(), [])
        return [concept for concept in alike if concept.name == term] or alike

    @cached_property
    def banned_everywhere(self) -> list[str]:
        return [
            term for concept in self.concepts if not concept.source for term in concept.forbidden
        ]

    def prescription(self, term: str) -> str:
        """A digest of what the banks allow and forbid for a term, or "" if they lack it."""
        concepts = self._by_name.get(term.casefold(), [])
        allowed = {word for concept in concepts for word in concept.allowed}
        allowed -= {word for concept in concepts for word in concept.borrowed}
        banned = {f"not {word}" for concept in concepts for word in concept.forbidden}
        return digest("", *sorted(allowed | banned), size=4) if concepts else ""


class BankCache:
    """One file for some banks in one pair of languages, which each new version replaces.

    `context` is whatever else goes into them, such as corrections.
    """

    def __init__(self, choice: BankChoice, wanted: Languages, context: list[str]) -> None:
        self._paths = choice.paths
        whole = (str(path.absolute()) for path in choice.paths)
        # Each installation has its own, or two would for ever replace one another's.
        self._name = f"bank-{digest(__file__, *whole, *wanted.pair, *choice.unnamed.pair)}"
        self._context = [*map(str, choice.paths), repr((choice.subjects, choice.clients))]
        self._context += [*context, *_installation()]
        self._version = self._current_version()

    def _current_version(self) -> bytes:
        contents = []
        for path in self._paths:
            with reading(path), path.open("rb") as file:
                contents.append(file_digest(file, "blake2b").hexdigest())
        return digest(*self._context, *contents, size=16).encode()

    def load(self) -> CompiledBanks | None:
        stored = cache.load(self._name)
        if not stored.startswith(self._version):
            return None
        return msgspec.msgpack.decode(stored[len(self._version) :], type=CompiledBanks)

    def keep(self, banks: CompiledBanks) -> None:
        """Keep a copy, unless a bank was saved while it was being read."""
        if len(banks.concepts) >= _WORTH_KEEPING and self._current_version() == self._version:
            # A name that the system could not decode has no place in MessagePack.
            with suppress(UnicodeError):
                cache.keep(self._name, self._version + msgspec.msgpack.encode(banks))


def _installation() -> list[str]:
    """When termqa's own files last changed, and the folder that its libraries are installed in."""
    packages = Path(__file__).parents[1], Path(termqa_importers.__file__).parent
    paths = [str(Path(msgspec.__file__).parents[1])]
    for package in packages:
        for folder, inner, names in os.walk(package):
            inner[:] = sorted(set(inner) - {"__pycache__"})
            paths += [f"{folder}/{name}" for name in sorted(names)]
    return [str(os.path.getmtime(path)) for path in paths]  # noqa: PTH204
