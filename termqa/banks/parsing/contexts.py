"""Reads "account type: Asset" as the label "Asset", with a note on where it belongs."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from termqa.banks.parsing.brackets import has_acronym
from termqa.banks.parsing.inline_notes import sides_in_file, with_sides
from termqa.banks.parsing.notes import is_remark
from termqa_importers.banks.records import Entry

_IN_CONTEXT = re.compile(r"(?P<context>[^\W\d][\w -]{2,40}?) ?: (?P<term>(?:\S+ ){0,3}[^\s:]+)")
_TRANSLATED_CONTEXT = re.compile(r"^[^\W\d][\w\s'’-]{0,40}(?:[:：](?!//)|(?<=\w{5})\. )\s*(?=\w)")


def shared_contexts(entries: Sequence[Entry]) -> set[str]:
    """Find what several of a bank's terms have before a colon."""
    texts = {t.text for entry in entries for t in sides_in_file(entry)[0] if ": " in t.text}
    counts = Counter(parts["context"] for parts in map(_IN_CONTEXT.fullmatch, texts) if parts)
    return {context for context, count in counts.items() if count > 1}


def with_context_apart(entry: Entry, shared: Collection[str]) -> Entry:
    """Make a note of what stands before the colon, if that is no part of the term."""
    first, second = sides_in_file(entry)
    parts = _IN_CONTEXT.fullmatch(first[0].text) if len(first) == 1 and second else None
    if not parts or is_remark(parts["term"]):
        return entry
    context, term = parts["context"], parts["term"]
    bare = tuple(replace(t, text=_TRANSLATED_CONTEXT.sub("", t.text)) for t in second)
    # One title or message has its colon on both sides too, but it starts with a capital.
    if context not in shared and (bare == second or not context.islower() or has_acronym(term)):
        return entry
    note = "; ".join(filter(None, [f"only as a label: {context}", entry.note]))
    return with_sides(replace(entry, note=note), (replace(first[0], text=term),), bare)
