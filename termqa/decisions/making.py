"""The rules for making a decision, on the screen and in a report alike.

Each function gives the record, or raises RefusalError with the reason.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from termqa.banks.compiled import CompiledBanks
from termqa.banks.concepts import Concept
from termqa.decisions.applying import context_of, offset_of
from termqa.decisions.records import (
    Acceptance,
    AddedTerm,
    Edit,
    Exemption,
    Judgement,
    Mute,
    TermDecision,
    bank_name,
    new_id,
)
from termqa.decisions.store import Entries, Store, Stores
from termqa.digests import file_identity
from termqa.findings import KINDS, Action, Finding, Span
from termqa.matching.matcher import Matcher
from termqa.words.inflection import dictionary_forms
from termqa.words.markup import without_tags
from termqa.words.morphology import morphology
from termqa_importers.jobs.passages import Passage
from termqa_importers.jobs.tag_rules import tag_fault
from termqa_importers.languages import base_language, same_direction
from termqa_importers.patches import RefusalError
from termqa_importers.records import Languages, Segment

LOCKED = "the segment is locked; unlock it in your CAT tool, or confirm the error"
NO_BANK = "the job has no term bank to keep a decision on a term with"


def judgement(
    finding: Finding, is_real: bool | None, translation: str, reason: str = "", implied_by: str = ""
) -> Judgement:
    """Confirm or dismiss a finding, in the column that is called `translation`.

    With `is_real` None it is a query for the client, and `reason` is the question.
    """
    if is_real is None and not reason.strip():
        raise RefusalError("type the question for the client")
    _allow("confirm" if is_real else "dismiss", finding)
    return Judgement(
        term=finding.term,
        finding=finding.kind,
        source=finding.source,
        target=finding.target,
        is_real=is_real,
        reason=reason,
        translation=translation,
        implied_by=implied_by,
        offset=offset_of(finding),
        language=base_language(finding.languages.target),
        context=context_of(finding) if is_real is False else "",
        words=(finding.instead or finding.found or "") if finding.check == "terms" else None,
        bank=bank_name(finding.bank),
    )


def acceptance(
    finding: Finding, words: str, prescribed: str, banks: CompiledBanks | None
) -> Acceptance:
    """Allow some words of a finding's translation for its term."""
    words, term, tag = " ".join(words.split()), finding.term, finding.languages.target
    if not banks:
        raise RefusalError(NO_BANK)
    banned = [word for concept in banks.named(term) for word in concept.forbidden]
    if finding.kind == "forbidden" or _spans(banned + banks.banned_everywhere, words, tag):
        raise RefusalError("the bank forbids these words; overrule it with “termqa correct”")
    _allow("accept", finding)
    if not _spans(dictionary_forms(words, morphology(tag)), finding.target, tag):
        raise RefusalError("type the words to accept, as this translation has them")
    return Acceptance(
        term=term,
        rendering=words,
        languages=finding.languages,
        prescribed=prescribed,
        bank=bank_name(finding.bank),
    )


def mute(finding: Finding, prescribed: str) -> Mute:
    """Stop flagging a finding's term."""
    _allow("mute", finding)
    return Mute(
        term=finding.term,
        languages=finding.languages,
        prescribed=prescribed,
        bank=bank_name(finding.bank),
    )


def exemption(finding: Finding, name: str) -> Exemption:
    """Ask for no term inside a longer name, which has the finding's term in it."""
    _allow("except", finding)
    name, (start, end) = " ".join(name.split()), finding.source_span or (0, 0)
    spans = _spans([name], finding.source, finding.languages.source)
    if not any(a <= start < end <= b and (a, b) != (start, end) for a, b in spans):
        raise RefusalError("type a longer name from the source, with the term inside it")
    return Exemption(name=name, languages=finding.languages, bank=bank_name(finding.bank))


def in_this_job(decision: TermDecision, files: Iterable[Path], stores: Stores) -> Entries:
    """Limit a decision on a term to a job's files. Each of their stores gets one for its own."""
    names = defaultdict(set)
    for file in files:
        store = stores.beside(file)
        names[store].add(store.name_of(file))
    return [
        (store, replace(decision, id=new_id(), files=tuple(sorted(own))))
        for store, own in names.items()
    ]


def added_term(
    source: str,
    target: str,
    note: str,
    segment: Segment,
    languages: Languages,
    bank: str,
    concepts: Sequence[Concept],
) -> AddedTerm:
    """Add a term of a segment's source to the bank with this path, which has those `concepts`."""
    source, target, note = (" ".join(without_tags(text).split()) for text in (source, target, note))
    if not all(any(map(str.isalnum, side)) for side in (source, target)):
        raise RefusalError("type the term and its translation")
    if known := next((c for c in concepts if c.source.casefold() == source.casefold()), None):
        raise RefusalError(f"“{known.source}” is a term already; accept another wording for it")
    if not _spans([source], segment.source, languages.source):
        raise RefusalError(f"this segment's source has no form of “{source}”")
    return AddedTerm(
        source=source,
        target=target,
        languages=languages,
        note=note,
        example=(segment.source, segment.target),
        bank=bank_name(bank),
    )


def _allow(action: Action, finding: Finding) -> None:
    if action not in (kind := KINDS[finding.kind]).actions:
        raise RefusalError(f"there is nothing to {action} where the finding is {kind.meaning}")


def _spans(terms: list[str], text: str, tag: str) -> list[Span]:
    return [o.span for o in _matcher(tuple(terms), tag).find([text])[0]] if any(terms) else []


@lru_cache(100)
def _matcher(terms: tuple[str, ...], tag: str) -> Matcher:
    return Matcher(terms, morphology(tag))


def edit_fault(segment: Segment, text: str) -> str:
    """Say why a segment cannot take a translation, as far as can be told before a save."""
    if segment.locked:
        return LOCKED
    if not text.strip():
        return "the translation is empty"
    return tag_fault(segment.source, segment.target, text)


def edits(store: Store, texts: Mapping[Passage, str]) -> list[Edit]:
    """Give segments new translations, each in place of any that the store has kept for it."""
    kept = defaultdict(list)
    for edit in chain(*store.unsaved().values()):
        kept[edit.file, edit.sheet, edit.segment, edit.source, edit.nth].append(edit)
    names = {path: store.name_of(path) for path in {passage.path for passage in texts}}
    identities = {path: file_identity(path) for path in names}
    made = []
    for passage, text in texts.items():
        name, segment = names[passage.path], passage.segment
        place = name, passage.sheet, segment.id, segment.source
        earlier = (
            edit.id
            for edit in kept[*place, passage.nth] + kept[*place, None]
            if same_direction(edit.languages, passage.languages)
            and edit.options.target == passage.selection.target
        )
        made.append(
            Edit(
                *place,
                before=segment.target,
                after=text,
                neighbours=passage.neighbours,
                languages=passage.languages,
                options=passage.selection,
                nth=passage.nth,
                identity=identities[passage.path],
                replaces=tuple(earlier),
            )
        )
    return made
