"""The rules for making a decision, on the screen and in a report alike.

Each function gives the record, or raises RefusalError with the reason.
"""

from termqa.banks.compiled import CompiledBanks
from termqa.decisions.records import Acceptance, Edit, Exemption, Judgement, Mute
from termqa.decisions.store import Store
from termqa.findings import KINDS, Action, Finding, Span
from termqa.matching.matcher import Matcher
from termqa.words.morphology import morphology
from termqa_importers.jobs.passages import Passage
from termqa_importers.jobs.tag_rules import tag_fault
from termqa_importers.patches import RefusalError
from termqa_importers.records import Segment

LOCKED = "the segment is locked; unlock it in your CAT tool, or confirm the error"
NO_BANK = "the job has no term bank to keep a decision on a term with"


def judgement(
    finding: Finding, is_real: bool, translation: str, reason: str = "", implied_by: str = ""
) -> Judgement:
    """Confirm or dismiss a finding, in the column that is called `translation`."""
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
    )


def acceptance(
    finding: Finding, words: str, prescribed: str, banks: CompiledBanks | None
) -> Acceptance:
    """Allow some words of a finding's translation for its term."""
    words, term, tag = " ".join(words.split()), finding.term, finding.languages.target
    banned = [word for concept in banks.named(term) for word in concept.forbidden] if banks else []
    if finding.kind == "forbidden" or _spans(banned, words, tag):
        raise RefusalError("the bank forbids these words; overrule it with “termqa correct”")
    _allow("accept", finding)
    if not _spans([words], finding.target, tag):
        raise RefusalError("type the words to accept, as this translation has them")
    return Acceptance(
        term=term, rendering=words, languages=finding.languages, prescribed=prescribed
    )


def mute(finding: Finding, prescribed: str) -> Mute:
    """Stop flagging a finding's term."""
    _allow("mute", finding)
    return Mute(term=finding.term, languages=finding.languages, prescribed=prescribed)


def exemption(finding: Finding, name: str) -> Exemption:
    """Ask for no term inside a longer name, which has the finding's term in it."""
    _allow("except", finding)
    name, (start, end) = " ".join(name.split()), finding.source_span or (0, 0)
    spans = _spans([name], finding.source, finding.languages.source)
    if not any(a <= start < end <= b and (a, b) != (start, end) for a, b in spans):
        raise RefusalError("type a longer name from the source, with the term inside it")
    return Exemption(name=name, languages=finding.languages)


def _allow(action: Action, finding: Finding) -> None:
    if action not in (kind := KINDS[finding.kind]).actions:
        raise RefusalError(f"there is nothing to {action} where the finding is {kind.meaning}")


def _spans(terms: list[str], text: str, tag: str) -> list[Span]:
    return [o.span for o in Matcher(terms, morphology(tag)).find([text])[0]] if any(terms) else []


def edit_fault(segment: Segment, text: str) -> str:
    """Say why a segment cannot take a translation, as far as can be told before a save."""
    if segment.locked:
        return LOCKED
    if not text.strip():
        return "the translation is empty"
    return tag_fault(segment.source, segment.target, text)


def edit(store: Store, passage: Passage, text: str) -> Edit:
    """Give a segment a new translation."""
    return Edit(
        file=store.name_of(passage.path),
        sheet=passage.sheet,
        segment=passage.segment.id,
        source=passage.segment.source,
        before=passage.segment.target,
        after=text,
        neighbours=passage.neighbours,
        languages=passage.languages,
        options=passage.selection,
    )
