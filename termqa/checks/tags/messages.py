"""Compares ICU and Fluent messages: their syntax, and the placeholders of each branch."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from msgspec.structs import replace

from termqa.checks.tags.pieces import MOST_FAULTS, Piece, surplus
from termqa.checks.tags.placeholders import described, placeholders_in
from termqa.checks.terms.branches import Reading, readings_of
from termqa.findings import Finding, flag
from termqa.words.markup import TAG
from termqa.words.messages import Choice, Message, message_of
from termqa_importers.languages import base_language
from termqa_importers.records import Languages

_PLURAL_FORMS = frozenset({"zero", "one", "two", "few", "many", "other"})
_COUNT = "#"


def message_faults(
    original: Message, translation: Message, languages: Languages
) -> Iterator[Finding]:
    """Compare each branch with the source's for the same case. There may be more or fewer."""
    if broken := _broken_syntax(original, translation):
        yield broken
        return
    choices = original.choices + translation.choices
    counts = {f"{{{choice.argument}}}" for choice in choices}
    has_hash = any(choice.dialect == "icu" for choice in choices)

    def placeholders(text: str) -> list[Piece]:
        signs = re.finditer(_COUNT, text) if has_hash else ()
        found = [*placeholders_in(text), *(Piece(_COUNT, sign.span(), _COUNT) for sign in signs)]
        found = [replace(p, key=_COUNT) if p.key.replace(" ", "") in counts else p for p in found]
        return list({piece.key: piece for piece in found}.values())

    anywhere = placeholders(original.showing(None, TAG))

    def faults(branch: Reading) -> Iterator[Finding]:
        wanted, given = placeholders(branch.source), placeholders(branch.target)
        lost = surplus(wanted, given)
        added = [piece for piece in surplus(given, anywhere) if piece.key != _COUNT]
        if any(_serves_one_number(key, languages.target) for key in branch.name.split(" › ")):
            lost = [piece for piece in lost if piece.key != _COUNT]
        return described(lost, added, wanted, given, branch.target)

    yield from by_branch(original.text, translation.text, faults)


def by_branch(
    source: str, target: str, faults: Callable[[Reading], Iterator[Finding]]
) -> Iterator[Finding]:
    """Look for faults in each branch, and give each once, with the first branch that has it."""
    whole = Reading("", *(message_of(text).showing(None, TAG) for text in (source, target)))
    seen: set[str] = set()
    for branch in readings_of(source, target) or [whole]:
        for finding in faults(branch):
            if finding.reason not in seen and len(seen) < MOST_FAULTS:
                seen.add(finding.reason)
                place = f", in the branch “{branch.name}”" if branch.name else ""
                yield replace(finding, reason=finding.reason + place)


def _broken_syntax(original: Message, translation: Message) -> Finding | None:
    source, target = original.text, translation.text
    if _open_braces(target) != _open_braces(source):
        return _on_message("the braces of the message do not pair up", "{")
    by_argument = {choice.argument: choice for choice in original.choices}
    if not translation.choices and re.search(r"\{[^{}]*\{", target):
        reason = "the message is broken: words such as “plural” and “select” must stay as they are"
        return _on_message(reason, original.choices[0].argument)
    arguments = set(re.findall(r"\$?[\w.-]+", source))
    for choice in translation.choices:
        # Fluent asks a term for its gender, which the source need not do.
        if choice.argument not in arguments and not choice.argument.startswith("-"):
            reason = f"the source has no argument “{choice.argument}”"
            return _on_message(reason, choice.argument)
        if reason := _wrong_branches(choice, by_argument.get(choice.argument)):
            return _on_message(reason, choice.argument)
    return None


def _open_braces(text: str) -> int:
    unquoted = re.sub("""'[{}]'|"[{}]\"""", "", text)
    return unquoted.count("{") - unquoted.count("}")


def _wrong_branches(choice: Choice, original: Choice | None) -> str:
    if choice.dialect == "choice":
        return ""
    if not choice.default and (not original or original.default):
        needed = "the branch “other”" if choice.dialect == "icu" else "a default branch, with *"
        return f"the choice by “{choice.argument}” lacks {needed}"
    known = _PLURAL_FORMS.union(original.branches if original else choice.branches)
    unknown = [key for key in choice.branches if key not in known and not key[-1].isdigit()]
    is_renamed = unknown and original and original.branches.keys() - choice.branches.keys()
    return f"the source has no branch “{unknown[0]}”: keys are not translated" if is_renamed else ""


def _on_message(reason: str, subject: str) -> Finding:
    return replace(flag("placeholder", reason), term=subject)


def _serves_one_number(key: str, language: str) -> bool:
    """Whether a branch may spell its count out. Russian's "one" may not: it serves 21 too."""
    if key in ("zero", "one", "two"):
        return key not in _forms_of_large_numbers(base_language(language))
    return bool(re.fullmatch(r"=?\d+#?", key))


@cache
def _forms_of_large_numbers(language: str) -> set[str]:
    from babel import Locale, localedata

    is_known = language and localedata.exists(language)
    return set(map(Locale(language).plural_form, range(3, 200))) if is_known else set()
