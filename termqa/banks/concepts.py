"""From the readings of one or more banks to concepts: one source term with all its renderings."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import Prefix

from termqa.banks.parsing.notes import is_about_style, is_for_labels
from termqa.banks.readings import Reading
from termqa.matching.index import Index, index_of
from termqa.matching.patterns import Word, is_shouted, words_of
from termqa.words.lemmas import Morphology
from termqa.words.morphology import morphology as morphology_of
from termqa.words.parts_of_speech import PartOfSpeech
from termqa.words.tokens import Tokenizer
from termqa_importers.banks.records import Check
from termqa_importers.records import Languages

TermPairs = tuple[tuple[str, str], ...]
_LONGEST_ENDING = 3
Sense = Literal["verb", "no verb"]
_Key = tuple[Word, ...] | str


class Concept(Struct, frozen=True):
    """A source term, with all that the banks allow and forbid for it.

    `allowed` has the preferred terms first. With `check` "note" or "off", none is asked for.
    With no source, a concept is about the translation alone: a ban that holds everywhere, with its
    replacements, or a term whose note is to be shown.
    """

    source: str
    allowed: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    keep: bool = False
    note: str = ""
    check: Check = "error"
    shows_note: bool = False
    part_of_speech: PartOfSpeech = ""
    # The path of the first bank that has it.
    bank: str = ""
    # It is for a menu item or the like, and not for running text.
    is_label: bool = False
    # Those in `allowed` that entries for a label or for another form of the term give.
    borrowed: tuple[str, ...] = ()
    # The source of the concept that it is an inflected form of, and that it counts for.
    form_of: str = ""
    # It is only the verb of a term, or all but the verb. Another concept has the term as a whole.
    sense: Sense | None = None
    # The forbidden terms, or the kept name, that no entry states outright.
    guessed: tuple[str, ...] = ()
    # The allowed and forbidden terms whose capitals the bank insists on, and whether the source's.
    case_sensitive: tuple[str, ...] = ()
    source_is_case_sensitive: bool = False

    @property
    def name(self) -> str:
        """What findings and decisions call it."""
        if self.sense:
            return f"{self.source} ({'v.' if self.sense == 'verb' else 'n.'})"
        return self.source or (self.forbidden or self.allowed)[0]


def merge(
    readings: Iterable[Reading], morphology: Morphology, names: Mapping[int, str] = {}
) -> list[Concept]:
    """Join the entries with one source as synonyms. Between banks, the first wins a conflict.

    `names` are the banks' paths, by the rank of their readings.
    """
    tokenizer = Tokenizer(morphology.language, morphology.knows)
    banks = defaultdict(list)
    for reading in readings:
        if reading.can_alarm or reading.check == "note":
            banks[reading.rank].append(reading)
    concepts: dict[_Key, Concept] = {}
    marked: dict[_Key, list[Concept]] = {}
    for rank, bank in sorted(banks.items()):
        groups: defaultdict[_Key, list[Concept]] = defaultdict(list)
        # The preferred translations come first, from whichever row.
        bank.sort(key=lambda reading: reading.status == "allowed")
        for reading in _in_ordinary_case(bank, tokenizer, morphology):
            for part in _parts(reading, names.get(rank, "")):
                words = words_of(tokenizer.tokens(part.source), morphology)
                groups[words or f"{bool(part.forbidden)} {part.name}"].append(part)
        for key, parts in groups.items():
            concept = _with_labels(parts) if len(parts) > 1 else parts[0]
            if len(parts) > 1 and not (key in concepts and concepts[key].allowed):
                marked[key] = parts
            concepts[key] = _first_wins(concepts[key], concept) if key in concepts else concept
    senses = {key: found for key in marked if (found := _senses(concepts[key], marked[key]))}
    _join_forms(concepts, senses, morphology)
    return [*concepts.values(), *(sense for found in senses.values() for sense in found)]


def _senses(whole: Concept, parts: list[Concept]) -> list[Concept]:
    """Part "file (v.)" from "file (n.)". An entry with no label holds for both."""
    parts = [part for part in parts if part.allowed and not part.is_label]
    sides: dict[Sense, list[Concept]] = {
        "verb": [part for part in parts if part.part_of_speech in ("verb", "")],
        "no verb": [part for part in parts if part.part_of_speech != "verb"],
    }
    if not 0 < len(sides["no verb"]) < len(parts) or whole.check == "note":
        return []
    senses = []
    for sense, entries in sides.items():
        joined = _as_synonyms(entries)
        if allowed := tuple(term for term in joined.allowed if term in whole.allowed):
            senses.append(replace(joined, source=whole.source, allowed=allowed, sense=sense))
    return senses


def _join_forms(
    concepts: dict[_Key, Concept], with_senses: Container[_Key], morphology: Morphology
) -> None:
    """Make "matches" count for "match", which then allows the translations of both."""
    for key, form in list(concepts.items()):
        if isinstance(key, str) or key[-1].fixed or not _is_a_plain_pair(form) or form.borrowed:
            continue
        last = key[-1]
        for lemma in _other_lemmas(last.text, morphology):
            head_key = (*key[:-1], replace(last, text=lemma))
            head = concepts.get(head_key)
            if (
                head
                # An irregular form is often a word of its own: left, leave.
                and last.text.startswith(lemma[:-1])
                and _is_a_plain_pair(head)
                and (head.check, head.bank) == (form.check, form.bank)
                and (head.part_of_speech == form.part_of_speech)
                and not (key in with_senses or head_key in with_senses)
            ):
                unlike = [t for t in form.allowed if not any(_alike(t, h) for h in head.allowed)]
                concepts[head_key] = _borrowing(head, unlike)
                concepts[key] = replace(form, form_of=head.source)
                break


@lru_cache(50_000)
def _other_lemmas(word: str, morphology: Morphology) -> list[str]:
    return sorted(morphology.term_lemmas(word, False) - {word})


def _is_a_plain_pair(concept: Concept) -> bool:
    is_special = concept.keep or concept.forbidden or concept.shows_note or concept.is_label
    is_apart = concept.form_of or concept.source_is_case_sensitive
    return bool(concept.allowed) and not (is_special or is_apart)


def _alike(one: str, other: str) -> bool:
    """Whether two translations differ by no more than an ending."""
    shared = Prefix.similarity(one.casefold(), other.casefold())
    return shared > 2 and max(len(one), len(other)) - shared <= _LONGEST_ENDING


def concepts_of(pairs: TermPairs, source_language: str) -> list[Concept]:
    """Make concepts of the terms that a segment brings with it."""
    whole = (pair for pair in pairs if all(map(str.strip, pair)))
    readings = [Reading("", (source.strip(),), (target.strip(),)) for source, target in whole]
    return merge(readings, morphology_of(source_language))


def numbered_terms(concepts: Sequence[Concept]) -> tuple[dict[str, int], dict[str, int]]:
    """Number the source terms and the target terms, as their matchers do."""
    sources = dict.fromkeys(concept.source for concept in concepts if concept.source)
    targets = dict.fromkeys(term for c in concepts for term in c.allowed + c.forbidden)
    return dict(zip(sources, count())), dict(zip(targets, count()))


def indexes_of(concepts: Sequence[Concept], languages: Languages) -> tuple[Index, Index]:
    sides = zip(numbered_terms(concepts), languages.pair, strict=True)
    source, target = (index_of(list(terms), morphology_of(tag)) for terms, tag in sides)
    return source, target


def _in_ordinary_case(
    bank: Sequence[Reading], tokenizer: Tokenizer, morphology: Morphology
) -> Sequence[Reading]:
    """Lower a bank that is typed all in capitals, where PUMP is not an acronym."""
    sources = [source for reading in bank for source in reading.source]
    if not all(map(str.isupper, sources)):
        return bank
    shouted = sum(is_shouted(tokenizer.tokens(source), morphology) for source in sources)
    if 3 * shouted <= len(sources):
        return bank
    return [r if r.status == "keep" or r.case_sensitive else _in_lower_case(r) for r in bank]


def _in_lower_case(reading: Reading) -> Reading:
    source, target, forbidden = map(_lowered, (reading.source, reading.target, reading.forbidden))
    guessed = _lowered(reading.guessed)
    return replace(reading, source=source, target=target, forbidden=forbidden, guessed=guessed)


def _lowered(terms: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(term.lower() if term.isupper() else term for term in terms)


def _parts(reading: Reading, bank: str) -> Iterator[Concept]:
    """Make a concept of each term that the entry is looked for by."""
    note, check, keep = reading.note, reading.check, reading.status == "keep"
    guessed, cased = reading.guessed, reading.case_sensitive
    shows_note = bool(note) and (check == "note" or is_about_style(note))
    if note and reading.source and reading.forbidden and not reading.target:
        note = f"“{reading.forbidden[0]}”: {note}"
    for source in reading.source:
        allowed = (source,) if keep else reading.target
        yield Concept(
            source,
            allowed,
            reading.forbidden,
            keep,
            note,
            check,
            shows_note,
            reading.part_of_speech,
            bank,
            is_for_labels(note) and not reading.is_corrected,
            guessed=guessed,
            case_sensitive=cased and tuple(t for t in allowed + reading.forbidden if t in cased),
            source_is_case_sensitive=source in cased,
        )
    if reading.source:
        return
    for term in reading.forbidden:
        yield Concept(
            "", reading.target, (term,), note=note, bank=bank, guessed=guessed, case_sensitive=cased
        )
    if shows_note and not reading.forbidden:
        for term in reading.target:
            yield Concept("", (term,), note=note, check="note", shows_note=True, bank=bank)


def _with_labels(parts: list[Concept]) -> Concept:
    """Join one term's entries. Beside one that always holds, a label only adds a synonym."""
    general = [part for part in parts if not part.is_label or part.forbidden]
    if not any(part.allowed for part in general):
        return _as_synonyms(parts)
    labels = [term for part in parts if part not in general for term in part.allowed]
    return _borrowing(_as_synonyms(general), labels)


def _borrowing(concept: Concept, terms: Iterable[str]) -> Concept:
    listed = {term.casefold() for term in concept.allowed + concept.forbidden}
    new = tuple(term for term in dict.fromkeys(terms) if term.casefold() not in listed)
    if concept.keep or not new:
        return concept
    return replace(concept, allowed=concept.allowed + new, borrowed=concept.borrowed + new)


def _as_synonyms(parts: list[Concept]) -> Concept:
    # A guess never overrules an entry that is stated.
    stated = {t for part in parts for t in part.allowed if t not in part.guessed}
    forbidden = tuple(
        dict.fromkeys(t for p in parts for t in p.forbidden if not (t in p.guessed and t in stated))
    )
    allowed = tuple(
        dict.fromkeys(t for part in parts for t in part.allowed if part.keep or t not in forbidden)
    )
    giving = [part for part in parts if part.allowed] or parts
    checks = {part.check for part in giving}
    parts_of_speech = {part.part_of_speech for part in giving}
    return Concept(
        parts[0].source,
        allowed,
        forbidden,
        len(allowed) == 1 and any(part.keep for part in parts),
        "; ".join(dict.fromkeys(part.note for part in parts if part.note)),
        # Where one entry lets the translation vary, none can be asked for.
        next(check for check in ("note", "error", "warning") if check in checks),
        any(part.shows_note for part in parts),
        parts_of_speech.pop() if len(parts_of_speech) == 1 else "",
        parts[0].bank,
        all(part.is_label for part in giving),
        guessed=_only_guessed(parts),
        case_sensitive=tuple(term for part in parts for term in part.case_sensitive),
        source_is_case_sensitive=all(
            part.source_is_case_sensitive and part.source == parts[0].source for part in parts
        ),
    )


def _only_guessed(parts: Sequence[Concept]) -> tuple[str, ...]:
    """The bans and kept names that some entry guesses, and none states."""
    stated = {
        term
        for part in parts
        for term in part.forbidden + (part.allowed if part.keep else ())
        if term not in part.guessed
    }
    return tuple(term for part in parts for term in part.guessed if term not in stated)


def _first_wins(first: Concept, later: Concept) -> Concept:
    if first.is_label and later.allowed and not later.is_label and not first.forbidden:
        return _borrowing(later, first.allowed)
    winner = first if first.allowed else later
    allowed = tuple(t for t in winner.allowed if winner is first or t not in first.forbidden)
    forbidden = (term for term in first.forbidden + later.forbidden if term not in allowed)
    shown = [concept.note for concept in (first, later) if concept.shows_note]
    return replace(
        winner,
        source=first.source,
        bank=first.bank,
        allowed=allowed,
        forbidden=tuple(dict.fromkeys(forbidden)),
        note="; ".join(dict.fromkeys(filter(None, [first.note or later.note, *shown]))),
        shows_note=bool(shown),
        guessed=_only_guessed([first, later]),
    )
