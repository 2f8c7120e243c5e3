"""Finds source text that was copied into the translation, and tells it from names and code."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from termqa.checks.batch import Batch
from termqa.findings import Finding, Severity, Span, flag
from termqa.words.dictionary_morphology import DictionaryMorphology
from termqa.words.language import Language, language
from termqa.words.markup import OBJECT, PADDING, TAG, mask
from termqa.words.morphology import morphology
from termqa.words.tokens import UNSPACED_RUN, word_spans
from termqa_importers.languages import base_language
from termqa_importers.markup import replace_tags
from termqa_importers.records import Languages

# Enough of a long text to judge it by.
_MOST_CHARACTERS, _MOST_SENTENCES = 1000, 50
_LONGEST_SUBJECT = 40
# The share of its words that the source's dictionary must have. Names and code have fewer.
_COMMON_SHARE = 0.6
_STOPS = tuple(".?!।؟。！？")
_END_MARKS = " \t\r\n\u00a0\u202f.:!?…。：！？"
_SENTENCE_END = re.compile(r"(?<=[a-z\u00df-\u052f]{2}[.?!]) +(?![a-z])|(?<=[。！？])")
_QUOTE = re.compile('["“”„«»「」『』]')
_QUOTATION = re.compile('["“„«][^"“”„«»]{0,40}["“”»]')
_COMMAND = re.compile(
    r"\s*+(?:(?:cd|sudo|git|java|pip|npm) |[.~]*+/|-++[A-Za-z]|#!|[\w.-]++/\s*+$)"
)
_CODE = re.compile(
    r"""\w\(\S | \w\s?[=|]\s?\S | [=!]= | [;{}\\]$ | (?<!\S)[\[(]*--?[a-zA-Z] | ^[#$>/%]
    | \w::\w | \[[<\w.]+\] | ^(?:Copyright|©|\([Cc]\))\s""",
    re.VERBOSE,
)
_ARGUMENT = re.compile(r"\s\[?<[a-z][\w-]+>(?![^<]*</)")
_INSIDE_A_WORD = re.compile(f"[_&~{PADDING}{TAG}]")


def check_copies(batch: Batch) -> Iterator[Finding]:
    languages, sides = batch.languages, (batch.sources.texts, batch.targets.texts)
    if languages.source and base_language(languages.source) == base_language(languages.target):
        return
    for row, (source, target) in enumerate(zip(*sides, strict=True)):
        if (source[2:5] in target[:9] or "<" in source) and _bare(source) == _bare(target):
            finding = _whole_copy(source, target, languages)
        elif source.find(".", 0, -12) > 0 or "?" in source or "。" in source:
            finding = _copied_sentence(source, target, languages)
        else:
            continue
        if finding:
            yield replace(finding, position=row)


def _bare(text: str) -> str:
    """A text without what a tool or a hasty hand changes in a copy: tags and the last mark."""
    return (replace_tags(text) if "</" in text or "/>" in text else text).strip(_END_MARKS)


def _whole_copy(source: str, target: str, languages: Languages) -> Finding | None:
    if not (severity := _severity_of_copy(source, languages)):
        return None
    # A short text that is quoted whole may be an example of the language itself.
    if _QUOTATION.fullmatch(source.strip()):
        severity = "note"
    reason = "the translation is the same as the source"
    if severity == "note":
        reason += ", which is right only for a name, a quotation or a shared word"
    return _finding(reason, source, (0, len(source)), (0, len(target)), severity)


def _copied_sentence(source: str, target: str, languages: Languages) -> Finding | None:
    """Find one sentence of several that was left as it is, and is no quotation."""
    parts = source.replace("。", ". ").replace("?", ".").split(". ", _MOST_SENTENCES)
    if not any(len(part) > 8 and part[-20:-1] in target for part in parts):
        return None
    start = 0
    for sentence in islice(_SENTENCE_END.split(source), _MOST_SENTENCES):
        start, place = source.index(sentence, start), target.find(sentence)
        is_long = len(sentence.split()) > 3 or (len(sentence) > 8 and UNSPACED_RUN.match(sentence))
        if place < 0 or not is_long or not sentence.endswith(_STOPS):
            continue
        is_quoted = _QUOTE.search(sentence) or len(_QUOTE.findall(target, 0, place)) % 2
        if not is_quoted and _severity_of_copy(sentence, languages) == "warning":
            spans = (start, start + len(sentence)), (place, place + len(sentence))
            return _finding("a sentence is the same as in the source", sentence, *spans, "warning")
    return None


def _finding(reason: str, text: str, source: Span, target: Span, severity: Severity) -> Finding:
    subject = " ".join((replace_tags(text).strip() or text).split())
    if len(subject) > _LONGEST_SUBJECT:
        subject = f"{subject[:_LONGEST_SUBJECT].rstrip()}…"
    return replace(flag("copied", reason, target, severity), term=subject, source_span=source)


def _severity_of_copy(text: str, languages: Languages) -> Severity | None:
    """Tell prose, which is a warning, from a label, which is a note, and from names and code."""
    text, facts = text[:_MOST_CHARACTERS], language(languages.source)
    masked = mask(text)
    prose = masked.replace(TAG, "").replace(OBJECT, " ").strip()
    written = (_INSIDE_A_WORD.sub("", masked[slice(*span)]) for span in word_spans(text, facts))
    words = [word for word in written if word and not any(map(str.isdigit, word))]
    if not words:
        return None
    ends_as_sentence = prose.rstrip("\"'”’»)").endswith(_STOPS)
    if unspaced := sum(map(len, UNSPACED_RUN.findall(prose))):
        shares_script = language(languages.target).unspaced or not languages.target
        is_prose = unspaced > (3 if ends_as_sentence else 11 if shares_script else 5)
        return "warning" if is_prose and (facts.unspaced or not languages.source) else "note"
    is_sentence = ends_as_sentence and not words[0][0].islower() and len(words) > 1
    small_words = sum(
        facts.is_function_word(word) and (len(word) > 1 or is_sentence)
        for word in map(facts.fold, words)
    )
    telling = sum(word in facts.prose_words for word in [facts.fold(words[0]), *words[1:]])
    if _COMMAND.match(text) and not (ends_as_sentence and telling):
        return None
    is_surely_prose = (is_sentence and len(words) > 3) or small_words + telling > 2
    if (_CODE.search(prose) or _ARGUMENT.search(text)) and not is_surely_prose:
        return None
    has_grammar = bool(small_words or is_sentence or (telling and len(words) > 2))
    if not has_grammar and _may_be_a_command(words, facts):
        return None
    if prose.isupper() and len(words) > 2 and has_grammar:
        words = [word.lower() for word in words]
    severity = _severity_of_words(words, is_sentence, has_grammar, languages)
    # Words that only marks join, as in range-diff, may be one name.
    return "note" if severity and len(prose.split()) == 1 else severity


def _may_be_a_command(words: list[str], facts: Language) -> bool:
    """Whether a few words in small letters are like "ctrl shift M", and unlike "not found"."""
    has_a_verb = any(word in facts.negators or word.endswith(facts.verb_forms) for word in words)
    return words[0].islower() and len(words) < 6 and not (has_a_verb and len(words) > 1)


def _severity_of_words(
    words: list[str], is_sentence: bool, has_grammar: bool, languages: Languages
) -> Severity | None:
    source, target = morphology(languages.source), morphology(languages.target)
    # The words that no capital marks as part of a name or a heading.
    small = [word for word in words[1:] if len(word) > 1 and not word[0].isupper()]
    linking = [word for word in small if source.language.is_function_word(word)]
    running = 0 if small == linking and words[0][0].isupper() and not is_sentence else len(small)
    words = [word for word in words if len(word) > 1]
    if not isinstance(source, DictionaryMorphology):
        return "warning" if running > (1 if is_sentence else 3) else None
    plain = [source.language.fold(word) for word in words if word[1:] == word[1:].lower()]
    common = [word for word in plain if source.knows(word) and not source.is_name(word)]
    if not common or len(common) < _COMMON_SHARE * len(words):
        return None
    # Dictionaries list many English words for other languages, so these are the surest sign only.
    foreign = [word for word in common if len(word) > 2 and not target.knows(word)]
    has_no_name = len(common) == len(words)
    if has_no_name and len(words) > 1 and not source.language.prose_words.isdisjoint(common):
        return "warning"
    if len(common) > 2 and (running > 1 or (is_sentence and len(words) > 4)):
        # Close languages share their small words too.
        is_shared = linking and all(map(target.language.is_function_word, linking))
        return "warning" if foreign or (has_grammar and not is_shared) else "note"
    if running and has_no_name and (len(foreign) > 1 or (is_sentence and len(words) > 1)):
        return "warning"
    return "note" if foreign and has_no_name else None
