"""Jobs in the TS files of Qt Linguist."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from termqa_importers.errors import reading
from termqa_importers.jobs.aligned_text import job_and_side
from termqa_importers.jobs.inline_codes import texts
from termqa_importers.jobs.inline_edits import Dialect, Slot, rewrite
from termqa_importers.languages import base_language, loose_tag
from termqa_importers.patches import Patch, RefusalError
from termqa_importers.records import Document, Languages, Segment, Selection
from termqa_importers.xml_files import Element, first_element, stream, text_of
from termqa_importers.xml_patches import RawXml

_UNITS = ("name", "message")
# The order of a message's parts is fixed.
_BEFORE_TRANSLATION = ("oldsource", "comment", "oldcomment", "extracomment", "translatorcomment")
_CURE = "Save it again from Qt Linguist"
# The plural forms that serve only a few numbers, in Qt's order. Elsewhere that is the first.
_FORMS_FOR_FEW = {
    language: forms
    for languages, forms in {
        "be bs hr is lt mk ru sl sr uk": (),
        "cs dv ga gd gv ik iu mi sa se sk sm": (0, 1),
        "lv": (2,),
        "ar": (0, 1, 2),
        "cy": (0, 1, 2, 3),
    }.items()
    for language in languages.split()
}


def read_qt_ts(path: Path, selection: Selection) -> list[Document]:
    with reading(path), path.open("rb") as file:
        root = first_element(file)
    named = {} if root is None else dict(root.items())
    wanted, in_name = selection.languages, job_and_side(path.with_suffix(""))[1]
    languages = Languages(
        loose_tag(named.get("sourcelanguage", "")) or wanted.source or "en",
        loose_tag(named.get("language", "")) or wanted.target or loose_tag(in_name),
    )
    for_few = _FORMS_FOR_FEW.get(base_language(languages.target), (0,))
    dialect = Dialect(_UNITS, lambda: _Reader(for_few).slots, _add_translation, lambda *_: ())
    segments = partial(_segments, path, for_few)
    return [Document(str(path), path, languages, segments, partial(rewrite, path, dialect))]


class _Reader:
    """Reads the messages in one pass, each under the name of the context that came before it."""

    def __init__(self, forms_for_few: tuple[int, ...]) -> None:
        self._forms_for_few = forms_for_few
        self._context, self._count = "", 0

    def slots(self, unit: Element) -> list[Slot]:
        if unit.tag == "name":
            self._context = text_of(unit)
            return []
        source, translation = unit.find("source"), unit.find("translation")
        state = "unfinished" if translation is None else translation.get("type", "finished")
        if state in ("obsolete", "vanished"):
            return []
        self._count += 1
        context = ": ".join(filter(None, (self._context, unit.findtext("comment", "").strip())))
        is_plural = unit.get("numerus") == "yes"
        targets = list(_translations(translation, is_plural))
        for_few = self._forms_for_few if targets[-1][0] else ()
        slots = []
        for index, (form, target) in enumerate(targets):
            # A message that is known by its id may have no source.
            side = unit.makeelement("source") if source is None else source
            source_text, target_text, has_text = texts(side, target)
            segment = Segment(
                f"{self._count}[{index}]" if index else str(self._count),
                source_text,
                target_text,
                status=state if target_text else "unfinished",
                translatable=has_text,
                is_extra=index > 0,
                context=context,
                plural_form=form if is_plural else None,
                count_is_optional=form in for_few,
            )
            slots.append(Slot(segment, side, target))
        return slots


def _translations(whole: Element | None, is_plural: bool) -> Iterator[tuple[int, Element | None]]:
    """Give each plural form with its number, or each of the lengths that a form comes in."""
    forms = [] if whole is None else whole.findall("numerusform") if is_plural else [whole]
    for number, form in enumerate(forms):
        yield from ((number, variant) for variant in form.findall("lengthvariant") or [form])
    if not forms:
        yield 0, whole if whole is not None and text_of(whole) else None


def _segments(path: Path, forms_for_few: tuple[int, ...]) -> Iterator[Segment]:
    reader = _Reader(forms_for_few)
    with reading(path), path.open("rb") as file:
        for unit in stream(path, file, _UNITS, _CURE):
            for slot in reader.slots(unit):
                yield slot.segment


def _add_translation(slot: Slot, raw: RawXml) -> Patch:
    if slot.segment.plural_form is not None:
        raise RefusalError("the message has no plural forms yet; run lupdate on the file")
    before = [slot.source, *slot.source.itersiblings(*_BEFORE_TRANSLATION)][-1]
    return raw.following(before, '<translation type="unfinished"></translation>')
