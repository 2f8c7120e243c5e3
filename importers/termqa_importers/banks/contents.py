"""What a bank's file holds, in tables and in prose, and the bank that they make together."""

from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa_importers.banks.lines import differ_in_script
from termqa_importers.banks.records import Bank, Entry, Skipped
from termqa_importers.banks.table_bank import read_table_bank
from termqa_importers.errors import InputError
from termqa_importers.languages import is_turned, same_direction
from termqa_importers.records import Languages
from termqa_importers.tables import Table

NOT_UNDERSTOOD = "looks like a rule, but was not understood"
_UNSURE = "the words beside the headword are taken for its translation"


class Contents(Struct, frozen=True):
    """`rules` were read from sentences, and are in the `languages` of the title if it has any.

    `unsure` has the locations of the headwords whose translation may be a remark, and `blocks` has
    each listed entry's block.
    """

    tables: list[Table]
    skipped: list[Skipped] = []
    rules: list[Entry] = []
    languages: Languages = Languages()
    unsure: frozenset[str] = frozenset()
    blocks: dict[str, str] = {}


def bank_of(path: Path, contents: Contents, wanted: Languages, unnamed: Languages) -> Bank:
    bank = read_table_bank(contents.tables, wanted, unnamed)
    entries = [
        _as_listed(e, contents) if e.location in contents.blocks else e for e in bank.entries
    ]
    rules, languages = contents.rules, bank.languages
    titled = contents.languages
    if rules and any(titled.pair) and (not all(languages.pair) or _share(titled, languages)):
        is_back = is_turned(titled, wanted.filled_from(languages), partial(InputError, path))
        rules = list(map(_turned, rules)) if is_back else rules
        # A title says nothing of the order of columns, which their words are still to show.
        if not (all(languages.pair) or (entries and all(wanted.pair))):
            languages = titled.reversed if is_back else titled
    elif model := next((e for e in entries if e.turned and e.source and e.target), None):
        # The words of a ban will show its language. A pair follows the tables.
        rules = [_turned(rule) if _is_to_turn(rule, model) else rule for rule in rules]
    warnings = bank.warnings + _about_unread(contents.skipped)
    return Bank(entries + rules, languages, bank.skipped + contents.skipped, warnings)


def _share(one: Languages, other: Languages) -> bool:
    return same_direction(one, other) or same_direction(one.reversed, other)


def _as_listed(entry: Entry, contents: Contents) -> Entry:
    doubt = _UNSURE if entry.location in contents.unsure else entry.doubt
    return replace(entry, doubt=doubt, block=contents.blocks[entry.location])


def _is_to_turn(rule: Entry, model: Entry) -> bool:
    """Whether a pair is to be turned as an entry was. Where scripts differ, they decide."""
    if not rule.source:
        return False
    source, target = model.source[0].text, model.target[0].text
    return not differ_in_script(source, target) or differ_in_script(source, rule.source[0].text)


def _turned(rule: Entry) -> Entry:
    return rule if any(term.status == "keep" for term in rule.source) else rule.reversed


def _about_unread(skipped: list[Skipped]) -> list[str]:
    unread = [row for row in skipped if row.reason == NOT_UNDERSTOOD]
    if not unread:
        return []
    first, more = unread[0], f" (and {len(unread) - 1} more)" * bool(unread[1:])
    text = first.text if len(first.text) < 80 else f"{first.text[:70]}…"
    return [f"{first.location}{more}: {NOT_UNDERSTOOD}, so it is not checked: {text}"]
