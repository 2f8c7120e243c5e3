"""An entry while it is being read: its forms, and what its notes make of them."""

from msgspec import Struct

from termqa.banks.parsing.expansion import expansions, stems
from termqa.banks.parsing.notes import instructions
from termqa.banks.parsing.wording import Cell, content_words, known_words
from termqa.banks.readings import GUESS
from termqa.words.lemmas import Morphology
from termqa.words.parts_of_speech import PartOfSpeech
from termqa_importers.banks.records import BANS, Entry, Status, Term

SOURCE, TARGET = 0, 1
Pair = tuple[Morphology, Morphology]


class ParsedEntry(Struct):
    """An entry so far. `forms` has the source's and the target's, each with its status."""

    pair: Pair
    forms: tuple[dict[str, Status], dict[str, Status]]
    steps: list[str] = []
    notes: list[str] = []
    parts_of_speech: set[PartOfSpeech] = set()
    has_article: bool = False
    keep: bool = False
    is_free: bool = False
    is_conditional: bool = False
    is_banned_by_note: bool = False
    # The forms whose ban, or whose being kept, is only inferred.
    guessed: set[str] = set()
    case_sensitive: set[str] = set()

    @property
    def part_of_speech(self) -> PartOfSpeech:
        """What its labels say, unless they disagree."""
        return next(iter(self.parts_of_speech)) if len(self.parts_of_speech) == 1 else ""

    def allowed(self, side: int) -> list[str]:
        """The forms that are not banned, the preferred ones first."""
        forms = self.forms[side]
        allowed = (form for form in forms if forms[form] not in BANS)
        return sorted(allowed, key=lambda form: forms[form] == "allowed")

    def banned(self, side: int) -> list[str]:
        return [form for form, status in self.forms[side].items() if status in BANS]

    def side_of(self, texts: list[str], usual: int) -> int:
        """The side whose dictionary knows more of the words, or whose terms start as they do."""
        text = " ".join(texts)
        starts = {word[:5] for word in text.casefold().split() if len(word) > 4}
        evidence = [
            (known_words(text, morphology), sum(form.casefold()[:5] in starts for form in forms))
            for morphology, forms in zip(self.pair, self.forms, strict=True)
        ]
        return usual if evidence[usual] >= evidence[1 - usual] else 1 - usual


def parse_entry(entry: Entry, pair: Pair) -> ParsedEntry:
    parsed = ParsedEntry(pair, ({}, {}))
    sides = entry.source, entry.target
    remarks = [
        remark
        for side in (SOURCE, TARGET)
        for term in sides[side]
        for remark in _add_term(parsed, term, side, sides[1 - side])
    ]
    second = SOURCE if entry.turned else TARGET
    for remark, side, forms in remarks:
        _obey(parsed, remark, side, forms, side == second)
    if entry.note:
        parsed.notes.append(entry.note)
        # A note on a whole entry is about the bank's second language, unless its words say not.
        told = instructions(entry.note)
        side = parsed.side_of(told.banned + told.replacements, second)
        side = side if parsed.forms[side] or not told.bans_it else 1 - side
        _obey(parsed, entry.note, side, parsed.allowed(side), side == second)
    _as_wrong_and_right(parsed, second)
    return parsed


def _as_wrong_and_right(parsed: ParsedEntry, second: int) -> None:
    """Reads "comté – circonscription", in a list of what to avoid, as a mistake and its cure."""
    wrong, right = parsed.allowed(1 - second), parsed.banned(second)
    if not wrong or not right or parsed.allowed(second) or parsed.is_banned_by_note:
        return
    if (
        not known_words(" ".join(wrong), parsed.pair[1 - second])
        and parsed.side_of(wrong, 1 - second) == second
    ):
        parsed.forms[1 - second].clear()
        parsed.forms[second].update(dict.fromkeys(right, "preferred"))
        parsed.forms[second].update(dict.fromkeys(wrong, "forbidden"))
        parsed.guessed.update(wrong)
        parsed.steps.append(f"both are in one language, so the first is the wrong one{GUESS}")


def _add_term(
    parsed: ParsedEntry, term: Term, side: int, opposite: tuple[Term, ...]
) -> list[tuple[str, int, list[str]]]:
    """Adds a term's forms, and returns its remarks with the side and forms they are about."""
    other = opposite[0].text if opposite else ""
    cell = Cell(parsed.pair[side], side == SOURCE, other, parsed.pair[1 - side])
    synonyms = stems(term.text, cell) if term.has_wildcards else expansions(term.text, cell)
    forms = [form for synonym in synonyms for form in synonym.forms]
    for form in forms:
        if parsed.forms[side].get(form) not in BANS:
            parsed.forms[side][form] = term.status
    parsed.steps += cell.steps
    if term.is_case_sensitive:
        parsed.case_sensitive.update(forms)
    if term.guessed:
        parsed.guessed.update(forms)
        parsed.steps.append(f"the rule is read from a sentence{GUESS}")
    parsed.keep = parsed.keep or term.status == "keep"
    parsed.parts_of_speech |= cell.parts_of_speech
    parsed.has_article = parsed.has_article or cell.has_article
    glosses = [(gloss, synonym.forms) for synonym in synonyms for gloss in synonym.glosses]
    # A gloss on the source limits the entry to one sense, which termqa cannot tell from another.
    senses = [gloss for gloss, _ in glosses if "://" not in gloss and "www." not in gloss]
    parsed.is_conditional = parsed.is_conditional or (side == SOURCE and bool(senses))
    remarks = [*glosses, (term.note, forms)]
    parsed.notes += filter(None, (remark for remark, _ in remarks))
    return [(remark, side, about) for remark, about in remarks if remark]


def _obey(parsed: ParsedEntry, remark: str, side: int, forms: list[str], is_second: bool) -> None:
    """Applies a remark to the `forms` it is about. `is_second` is the side's place in the file."""
    told = instructions(remark)
    parsed.keep |= told.keep and not _has_a_translation(parsed)
    parsed.is_free |= told.is_free
    is_about_a_ban = bool(forms) and all(parsed.forms[side][form] in BANS for form in forms)
    parsed.is_conditional |= told.is_conditional and not is_about_a_ban
    terms = told.banned + told.doubtful if is_second else told.banned
    named = _named(parsed, [term for term in terms if term not in told.unquoted], side, False)
    guessed = _named(parsed, [term for term in terms if term in told.unquoted], side, True)
    parsed.guessed.update(set(guessed) - {*named, *parsed.banned(side)})
    named += guessed
    if banned := named + (forms if told.bans_it else []):
        # A source that has an outdated word of the bank's first language still means the entry.
        status: Status = "forbidden" if is_second or named or side == TARGET else "deprecated"
        parsed.forms[side].update(dict.fromkeys(banned, status))
        parsed.is_banned_by_note |= not parsed.allowed(side)
    if named and side == TARGET:
        listed = " and ".join(f"“{term}”" for term in named)
        parsed.steps.append(f"the note forbids {listed}{GUESS if guessed else ''}")
    if parsed.banned(side) and not parsed.allowed(side):
        for replacement in told.replacements:
            parsed.forms[side].setdefault(replacement, "preferred")


def _named(parsed: ParsedEntry, terms: list[str], side: int, is_guess: bool) -> list[str]:
    """The terms that a note names. Unquoted words of another language are none."""
    listed = {form.casefold(): form for form in parsed.forms[side]}
    language = parsed.pair[side].language
    return [
        listed.get(term.casefold(), term)
        for term in terms
        if content_words(term, language)
        and (not is_guess or term.casefold() in listed or parsed.side_of([term], side) == side)
    ]


def _has_a_translation(parsed: ParsedEntry) -> bool:
    source, target = (set(map(str.casefold, parsed.allowed(side))) for side in (SOURCE, TARGET))
    return bool(source and target and source != target)
