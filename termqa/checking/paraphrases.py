"""A compound with its parts apart: "Stand der Flüssigkeit", "Start- und Enddatum"."""

from collections.abc import Iterator

from termqa.checking.alignment import Translation
from termqa.checking.findings import Verdict
from termqa.words.tokens import Token, is_hyphen


def paraphrase_of(term: int, translation: Translation) -> Verdict | None:
    matcher = translation.matcher
    language, morphology = matcher.language, matcher.morphology
    words = matcher.words(term)
    if len(words) != 1 or language.links is None:
        return None
    compound = words[0].token.text
    parts = morphology.parts(compound, lambda word: False)
    for head in (part for part in parts if part.end == len(compound)):
        firsts = {part.word for part in parts if (part.start, part.end) == (0, head.start)}
        for left, joint, right in _joined_words(translation):
            lemmas = morphology.lemmas(right.text).likely
            if joint.text in language.conjunctions:
                fits = (
                    left.text == compound[: head.start]
                    and is_hyphen(translation.text[left.end : left.end + 1])
                    and any(lemma.endswith(head.word) for lemma in lemmas)
                )
            else:
                fits = (
                    not firsts.isdisjoint(lemmas)
                    and head.word in morphology.lemmas(left.text).likely
                )
            if fits:
                reason = f"“{translation.text[left.start : right.end]}” has the parts of the term"
                return Verdict("variant", "note", reason, (left.start, right.end))
    return None


def _joined_words(translation: Translation) -> Iterator[tuple[Token, Token, Token]]:
    """Content words with only function words between them, and the first of those."""
    left, joint = None, None
    for token in translation.tokens:
        if token.is_content(translation.matcher.language):
            if left and joint:
                yield left, joint, token
            left, joint = token, None
        elif token.is_word:
            joint = joint or token
        else:
            left = None
