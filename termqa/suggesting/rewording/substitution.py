"""Puts a term in the place of some words: as a noun, a verb, an adjective or a compound's part."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from termqa.findings import Span
from termqa.suggesting.rewording.agreement import elided
from termqa.suggesting.rewording.kinds import kinds_in, kinds_of
from termqa.suggesting.rewording.nouns import in_another_case, in_place, with_noun
from termqa.suggesting.rewording.sentence import Rewording, Sentence, capitalised, term_of
from termqa.suggesting.rewording.verbs import (
    listed_verb,
    with_adjective,
    with_verb,
)
from termqa.words.language import Language, language
from termqa.words.paradigms import Paradigms, paradigms
from termqa.words.tokens import is_hyphen

ANOTHER_KIND = "the term is another part of speech than the words that it replaces"
_MAYBE_ANOTHER_KIND = ANOTHER_KIND.replace(" is ", " may be ")
_SHORTEST_PART, _LONGEST_LINK = 3, 3
# Japanese writes the endings of its verbs and adjectives in hiragana.
_ENDING = re.compile("[\u3041-\u3096]$")


def reworded(
    text: str, span: Span, term: str, tag: str, number: str = "", is_fixed: bool = False
) -> Rewording | None:
    """Put a term in a span of a text. `number` is the source's, "s" or "p", if that is known.

    A term that `is_fixed`, such as a name, is put in as it is written.
    """
    facts, words = language(tag), paradigms(tag)
    sentence = Sentence(text, facts, span, words.rules.attached_pronouns if words else ())
    listed, span = term_of(term, tag), sentence.stripped(span)
    if span[0] >= span[1] or not sentence.places(span) or not listed.words:
        return None
    if is_hyphen(term[0]) or is_hyphen(term[-1]):
        # It is an affix, and no word to put in another's place.
        return None
    if not words:
        return _plain(sentence, span, term, facts)
    *others, end = (sentence.words[place] for place in sentence.places(span))
    if others and is_hyphen(end.gap):
        # A pronoun that is joined to its verb stays: retournent-elles.
        span = span[0], others[-1].end
    first, last = (sentence.words[sentence.places(span)[end]] for end in (0, -1))
    if (first.start < span[0] or span[1] < last.end) and facts.links is None:
        done = _as_written(sentence, span, term, words) if first.start == span[0] else None
        return done and done.doubting("the words are a part of a longer one")
    if span[1] < last.end:
        return _as_first_part(sentence, span, term, words)
    return _inflected(sentence, span, listed, words, number, is_fixed)


def agreeing(text: str, span: Span, term: str, tag: str) -> Rewording | None:
    """Put a noun in its own place again, which mends the words that must agree with it."""
    if not (words := paradigms(tag)):
        return None
    sentence = Sentence(text, words.language, span, words.rules.attached_pronouns)
    listed, places = Sentence(term, words.language), sentence.places(span)
    if not places or not listed.words or span[1] < sentence.words[places[-1]].end:
        return None
    is_noun = kinds_in(sentence, places, words).get("noun") and kinds_of(listed, words).get("noun")
    return with_noun(sentence, span, listed, words, "", False, True) if is_noun else None


def as_listed(text: str, span: Span, term: str, tag: str) -> Rewording | None:
    """Put a term in a span just as it is, whatever its grammar."""
    sentence, words = Sentence(text, language(tag), span), paradigms(tag)
    if words and sentence.places(span):
        return _as_written(sentence, span, term, words)
    return sentence.replaced(span, term)


def are_of_a_kind(term: str, other: str, tag: str) -> bool:
    """Whether two terms may be the same part of speech."""
    one, two = term_of(term, tag), term_of(other, tag)
    if not (words := paradigms(tag)) or not one.words or not two.words:
        return True
    kinds = [{kind for kind, is_sure in kinds_of(t, words).items() if is_sure} for t in (one, two)]
    return not kinds[0].isdisjoint(kinds[1])


def are_verbs_for_a_noun(text: str, span: Span, terms: Sequence[str], tag: str) -> bool:
    """Whether an entry's several terms show it to be a verb, and a span has a noun in a sentence.

    One term cannot show that, since a loan such as container may only look like an infinitive.
    """
    if not (words := paradigms(tag)) or len(terms) < 2:
        return False
    listed = [kinds_of(term, words) for term in (term_of(t, tag) for t in terms) if term.words]
    if not all(k.get("verb") for k in listed) or all(k.get("noun") for k in listed):
        return False
    sentence = Sentence(text, words.language, span, words.rules.attached_pronouns)
    if not (places := sentence.places(span)) or _is_bare(sentence, places, words):
        return False
    return not kinds_in(sentence, places, words).get("verb")


def _plain(sentence: Sentence, span: Span, term: str, facts: Language) -> Rewording | None:
    old = sentence.text[slice(*span)]
    if not (
        done := sentence.replaced(span, capitalised(term, old[0].isupper() and old[1:].islower()))
    ):
        return None
    if not (facts.unspaced or facts.no_agreement):
        return done.doubting("termqa does not know this language's grammar")
    return done.doubting(
        "its ending may not fit" if _ENDING.search(old + term) or _ENDING.search(old) else ""
    )


def _as_written(sentence: Sentence, span: Span, term: str, words: Paradigms) -> Rewording | None:
    done = sentence.replaced(span, in_place(sentence, span, term, words))
    return done and done + elided(sentence, sentence.places(span).start, term.lower(), words)


def _as_first_part(sentence: Sentence, span: Span, term: str, words: Paradigms) -> Rewording | None:
    """Replace a part of a compound that is not its last, with the link that the term takes."""
    is_hyphenated = not sentence.text[span[1]].isalpha()
    if not is_hyphenated:
        last = sentence.span(sentence.places(span))[1]
        if last - span[1] < _SHORTEST_PART:
            return None
        span = (
            span[0],
            _end_of_first_part(sentence.text[span[0] : last].lower(), span[1] - span[0], words)
            + span[0],
        )
    stem, is_sure = words.lexicon.as_first_part(term.lower())
    doubt = "" if is_sure else f"it is not known how “{term}” joins the rest of a compound"
    text = term_of(term, words.language.code).inflected({0: stem}) if term.isalpha() else term
    if not term.isalpha() or not term[1:].islower():
        text, doubt = term.replace(" ", "-"), ""
        if not is_hyphenated:
            following = sentence.text[span[1]]
            text += "-" + (following.upper() if words.language.nouns_have_capitals else following)
            span = span[0], span[1] + 1
    done = sentence.replaced(span, in_place(sentence, span, text, words))
    return done and done.doubting(doubt)


def _end_of_first_part(compound: str, end: int, words: Paradigms) -> int:
    """Give back what only looks like a link, and starts the next part: Datei|erstellung."""
    for cut in range(max(0, end - _LONGEST_LINK), end):
        firsts = (compound[:cut].removesuffix(link) for link in ("", *(words.language.links or ())))
        if words.knows(compound[cut:]) and any(map(words.lexicon.listed_genders, firsts)):
            return cut
    return end


def _inflected(
    sentence: Sentence, span: Span, term: Sentence, words: Paradigms, number: str, is_fixed: bool
) -> Rewording | None:
    places = sentence.places(span)
    is_word = len(places) == len(term.words) == 1 and not is_fixed
    if is_word and (done := _respelled(sentence, span, term, words)):
        return done
    old, new = kinds_in(sentence, places, words), kinds_of(term, words)
    kinds = sorted((kind for kind in old if kind in new), key=lambda k: not (old[k] and new[k]))
    for kind in kinds:
        if done := _as_kind(kind, sentence, span, term, words, number, is_fixed):
            return done.doubting("" if old[kind] and new[kind] else _MAYBE_ANOTHER_KIND)
    if not kinds and "adverb" not in old | new and not _is_bare(sentence, places, words):
        return None
    done = _as_written(sentence, span, term.text, words)
    if done and not kinds and words.rules.object_case:
        # A noun's complement becomes a verb's object, or the other way round.
        cases = [words.rules.complement_case, words.rules.object_case]
        first, second = cases if "verb" in new else cases[::-1]
        if "verb" in old | new:
            done += in_another_case(sentence, places[-1], first, second, words)
    return done and Rewording(
        done.changes, "the term's form is not known" if kinds else ANOTHER_KIND
    )


def _as_kind(
    kind: str,
    sentence: Sentence,
    span: Span,
    term: Sentence,
    words: Paradigms,
    number: str,
    is_fixed: bool,
) -> Rewording | None:
    if kind == "noun":
        return with_noun(sentence, span, term, words, number, is_fixed)
    if kind == "adverb":
        return _as_written(sentence, span, term.text, words)
    if is_fixed:
        return None
    if kind == "adjective":
        return with_adjective(sentence, span, term, words)
    verb = listed_verb(term, words)
    return with_verb(sentence, span, term, verb, words) if verb else None


def _is_bare(sentence: Sentence, places: range, words: Paradigms) -> bool:
    """Whether some words start a label, where a verb and a noun may take each other's place."""
    first = sentence.words[places.start]
    if sentence.before(places.start) in words.determiners:
        return False
    return first.written[0].isupper() or not sentence.before(places.start)


def _respelled(
    sentence: Sentence, span: Span, term: Sentence, words: Paradigms
) -> Rewording | None:
    """Mend a slip: a word that does not exist, and is one letter from just one form of the term."""
    word, listed = sentence.shown(*span).lower(), term.words[0].text
    if words.knows(word) or len(word) < 4:
        return None
    verb = words.verb(listed)
    found = [*words.nouns(listed), *words.adjectives(listed), *([verb] if verb else [])]
    forms = {form for paradigm in found for _, forms in paradigm.forms for form in forms.split("|")}
    near = [form for form in forms if OSA.distance(form, word) == 1 and form[-1] == word[-1]]
    if len(near) != 1:
        return None
    return _as_written(sentence, span, term.inflected({0: near[0]}), words)
