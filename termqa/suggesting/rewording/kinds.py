"""Which parts of speech a term may be, and the words that it replaces.

Each answer lists them with the likeliest first, and says of each whether it can be relied on.
"""

from termqa.suggesting.rewording.groups import early_adjectives, head_of
from termqa.suggesting.rewording.sentence import Sentence, Word
from termqa.suggesting.rewording.verbs import verb_forms, verb_place
from termqa.words.paradigms import Paradigms

Kinds = dict[str, bool]


def _key_words(sentence: Sentence, places: range, words: Paradigms) -> tuple[Word, Word, Word]:
    """The word of a phrase that would be its noun, its verb and its adjective."""
    adjective = places[0 if words.rules.adjectives_follow else -1]
    noun, verb = head_of(sentence, places, words), verb_place(sentence, places, words)
    return sentence.words[noun], sentence.words[verb], sentence.words[adjective]


def _having(**kinds: bool | None) -> Kinds:
    return {kind: is_sure for kind, is_sure in kinds.items() if is_sure is not None}


def _invariable(sentence: Sentence, places: range, words: Paradigms) -> Kinds:
    """Read an adverb, or a phrase that starts or ends with a small word: par défaut."""
    first, last = (sentence.words[places[end]].text for end in (0, -1))
    if len(places) == 1:
        is_adverb = words.is_adverb(first) or (words.is_small(first) and not words.is_noun(first))
        return {"adverb": True} if is_adverb else {}
    is_open = words.is_closed(last) or last in words.relatives
    if words.is_small(first) or (is_open and last not in words.rules.prepositions):
        return {"adverb": not is_open}
    return {}


def kinds_of(term: Sentence, words: Paradigms) -> Kinds:
    noun, verb, adjective = _key_words(term, range(len(term.words)), words)
    is_infinitive = bool(words.verb(verb.text))
    is_adjective = bool(words.adjectives(adjective.text))
    is_verb = is_infinitive or any("first" not in f.slot for f in verb_forms(verb.text, words))
    if not is_infinitive and (kinds := _invariable(term, range(len(term.words)), words)):
        return kinds
    if words.language.nouns_have_capitals and not noun.is_capitalised:
        if is_verb or is_adjective:
            return _having(verb=is_verb or None, adjective=is_adjective or None)
        return {"adjective": False, "adverb": False, "noun": False}
    if words.is_noun(noun.text):
        return _having(noun=True, verb=is_infinitive or None, adjective=is_adjective or None)
    if is_infinitive:
        return _having(verb=True, noun=None if words.knows(verb.text) else False)
    if is_verb or is_adjective:
        is_noun = words.may_be_noun(noun.text) or words.language.nouns_have_capitals
        return _having(noun=is_noun, verb=is_verb or None, adjective=is_adjective or None)
    return {"noun": True, "adjective": len(term.words) == 1}


def kinds_in(sentence: Sentence, places: range, words: Paradigms) -> Kinds:
    rules, previous = words.rules, sentence.before(places.start)
    noun, verb, adjective = _key_words(sentence, places, words)
    is_verb = bool(verb_forms(verb.text, words))
    is_adjective = bool(words.adjectives(adjective.text))
    as_verb, as_adjective = is_verb or None, is_adjective or None
    if not is_verb and (kinds := _invariable(sentence, places, words)):
        return kinds
    if words.language.nouns_have_capitals:
        if not noun.is_capitalised:
            return _having(verb=as_verb, adjective=as_adjective, adverb=not is_verb)
        if previous or "-" in noun.text:
            is_label = bool(words.verb(verb.text)) and previous not in words.determiners
            return _having(noun=True, verb=is_label or None)
    is_noun = words.is_noun(noun.text)
    if not (is_verb or is_adjective):
        return {"noun": True} if is_noun else {"noun": True, "adjective": True}
    following = sentence.after(places[-1])
    has_noun = bool(following) and words.is_noun(following) and not words.is_small(following)
    if has_noun and not is_noun and early_adjectives(adjective.text, words):
        return _having(adjective=True, verb=as_verb, noun=False)
    is_early = rules.adjectives_follow and bool(early_adjectives(previous, words))
    if words.verb(verb.text):
        is_noun |= not words.knows(verb.text) and (is_early or previous in words.determiners)
        return _having(noun=is_noun or None, verb=True)
    if is_early or previous in words.determiners or previous in rules.prepositions:
        # A pronoun may look like an article, and a gerund follow a preposition.
        is_verb &= previous in rules.attached_pronouns or previous in rules.prepositions
        if is_verb and not is_noun and not words.may_be_noun(noun.text):
            is_sure = previous not in words.determiners
            return _having(verb=is_sure, noun=False, adjective=as_adjective)
        # After its article, a word that is a noun too is seldom the adjective of another.
        is_sure = not (is_noun and previous in words.determiners)
        is_sure |= has_noun and bool(early_adjectives(adjective.text, words))
        return _having(
            noun=True, adjective=is_sure if is_adjective else None, verb=False if is_verb else None
        )
    follows_noun = bool(previous) and rules.adjectives_follow and words.is_noun(previous)
    is_finite = any(form.is_finite for form in verb_forms(verb.text, words))
    follows_adverb = words.is_adverb(previous) and not is_finite
    if is_adjective and (follows_noun or follows_adverb or previous in rules.copulas):
        return _having(adjective=True, verb=as_verb, noun=False if is_noun else None)
    as_noun = (not previous or previous in rules.conjunctions or not is_verb) and is_noun
    as_noun |= is_noun and (follows_noun or not rules.adjectives_follow or noun.written.istitle())
    is_possible = is_noun or (words.may_be_noun(noun.text) and previous not in words.pronouns)
    if as_noun:
        return _having(noun=True, verb=as_verb, adjective=as_adjective)
    return _having(verb=as_verb, adjective=as_adjective, noun=False if is_possible else None)
