"""One segment: which terms its source asks for, and which its translation has."""

from collections.abc import Iterator

from rapidfuzz.distance import OSA

from termqa.checking import names
from termqa.checking.alignment import Translation
from termqa.checking.findings import Flag, Verdict
from termqa.checking.rules import Rule, Rules
from termqa.checking.verdicts import Shortfall, judge
from termqa.matching.lexicon import Fit
from termqa.matching.matcher import Matcher
from termqa.matching.occurrences import Occurrence
from termqa.matching.overlaps import lies_in, longest, same_place
from termqa_importers.records import Segment


class Comparison:
    def __init__(
        self,
        segment: Segment,
        sources: list[Occurrence],
        targets: list[Occurrence],
        rules: Rules,
        matchers: tuple[Matcher, Matcher],
    ) -> None:
        self._segment = segment
        self._sources, self._targets = sources, targets
        self._rules = rules
        self._source, self._target = matchers
        # By source term: its occurrences, and the allowed forms of it in the translation.
        self.wanted: dict[int, list[Occurrence]] = {}
        self.rendered: dict[int, list[Occurrence]] = {}
        for occurrence in longest(sources):
            if not rules.by_source[occurrence.term].concept.keep or self._is_meant(occurrence):
                self.wanted.setdefault(occurrence.term, []).append(occurrence)
        for occurrence in targets:
            for rule in rules.allowing.get(occurrence.term, ()):
                if rule.source in self.wanted:
                    self.rendered.setdefault(rule.source, []).append(occurrence)

    def flags(self) -> list[Flag]:
        flags = list(self._forbidden()) if self._rules.forbidding else []
        shortfalls = [s for term in self.wanted if (s := self._shortfall(term, flags))]
        if shortfalls:
            taken = [occurrence for found in self.rendered.values() for occurrence in found]
            translation = Translation(self._segment.target, taken, self._target)
            for shortfall in shortfalls:
                if verdict := judge(shortfall, self._segment, translation, self._source):
                    unmet = shortfall.wanted[min(shortfall.present, len(shortfall.wanted) - 1)]
                    flags.append(Flag(shortfall.rule.concept, verdict, unmet.span))
        return flags

    def synonyms(self) -> Iterator[tuple[str, Flag]]:
        """Each use of one of several allowed terms, with the flag that would point to it."""
        for term, found in self.rendered.items():
            concept = self._rules.by_source[term].concept
            for occurrence in longest(found) if len(concept.allowed) > 1 else ():
                verdict = Verdict("mixed", "note", "", occurrence.span)
                yield (
                    self._target.terms[occurrence.term],
                    Flag(concept, verdict, self.wanted[term][0].span),
                )

    def _written(self, occurrence: Occurrence) -> str:
        return self._segment.target[occurrence.start : occurrence.end]

    def _is_meant(self, occurrence: Occurrence) -> bool:
        """Windows is a product to keep; "windows" and "Window" are not."""
        term = self._source.terms[occurrence.term]
        text = self._segment.source
        words = self._source.tokens(text[occurrence.start : occurrence.end])
        return names.is_unchanged(term, "".join(word.written for word in words)) or not all(
            self._source.morphology.knows(word.text)
            and not self._source.morphology.is_name(word.text)
            for word in words
        )

    def _forbidden(self) -> Iterator[Flag]:
        banned = [o for o in self._targets if self._bans(o) and not self._is_licensed(o)]
        for occurrence in longest(banned):
            rule = self._bans(occurrence)[0]
            reason = f"“{self._written(occurrence)}” is forbidden"
            verdict = Verdict("forbidden", "error", reason, occurrence.span)
            place = None if rule.source is None else self.wanted[rule.source][0].span
            yield Flag(rule.concept, verdict, place)

    def _bans(self, occurrence: Occurrence) -> list[Rule]:
        """The rules that forbid an occurrence here, those with a replacement first."""
        rules = self._rules.forbidding.get(occurrence.term, ())
        return [r for r in rules if r.source in self.wanted] + [
            r for r in rules if r.source is None
        ]

    def _is_licensed(self, banned: Occurrence) -> bool:
        """Whether a forbidden word is, in this place, a term that is allowed or a part of one."""
        if any(lies_in(banned, o) and o.term in self._rules.allowing for o in self._targets):
            return True
        for term, found in self.rendered.items():
            if banned.term in self._rules.by_source[term].forbidden:
                # Of two spellings that the matcher takes for one, the text is the closer.
                alike = [o for o in found if same_place(o, banned)]
                if any(self._distance(o) <= self._distance(banned) for o in alike):
                    return True
            elif any(same_place(o, banned) for o in found[: len(self.wanted[term])]):
                return True
        return False

    def _distance(self, occurrence: Occurrence) -> tuple[int, int]:
        written, term = self._written(occurrence), self._target.terms[occurrence.term]
        return OSA.distance(written.lower(), term.lower()), OSA.distance(written, term)

    def _shortfall(self, term: int, forbidden: list[Flag]) -> Shortfall | None:
        rule, wanted = self._rules.by_source[term], self.wanted[term]
        if not rule.allowed:
            return None
        wrong = None
        found = self.rendered.get(term, [])
        for flag in forbidden:
            if flag.concept is rule.concept and flag.verdict.span:
                wrong, (start, end) = flag.verdict, flag.verdict.span
                found = [o for o in found if o.start < start or o.end > end]
        for occurrence in found:
            if flaw := self._flaw(rule, wanted, occurrence):
                wrong, found = wrong or flaw, [o for o in found if o is not occurrence]
        if self._target.language.unspaced and not self._target.language.grammar:
            # Only the bank can tell where a Chinese word ends: 文件夹 is not 文件.
            longer = [o for o in self._targets if o.term in self._rules.allowing]
            found = [o for o in found if not any(lies_in(o, other) for other in longer)]
        found = longest(found)
        # What lies in the rendering of a longer term counts for that one.
        own = found and [o for o in found if not self._is_in_other_rendering(o, term)]
        if len(own) >= len(wanted) or (not wrong and self._rival_is_rendered(wanted)):
            return None
        return Shortfall(rule, wanted, len(own) or len(found), wrong)

    def _is_in_other_rendering(self, occurrence: Occurrence, term: int) -> bool:
        for other_term, found in self.rendered.items():
            for other in found:
                if other_term != term and lies_in(occurrence, other):
                    return True
        return False

    def _flaw(self, rule: Rule, wanted: list[Occurrence], found: Occurrence) -> Verdict | None:
        """What is wrong with an occurrence although the matcher takes it for the term."""
        term, written = self._target.terms[found.term], self._written(found)
        if written == term or (term.islower() and not rule.concept.keep):
            return None
        span = found.span
        if rule.concept.keep:
            letters = "".join(token.written for token in self._target.tokens(written))
            as_in_source = any(written == self._segment.source[o.start : o.end] for o in wanted)
            kept = as_in_source or names.is_unchanged(term, letters)
            return None if kept else Verdict("not-kept", "error", f"“{written}” is changed", span)
        if self._is_verb_for_noun(found):
            return Verdict(
                "near-miss", "warning", f"“{written}” is a verb, and not the noun “{term}”", span
            )
        if found.fit == Fit.COMPOUND or not self._needs_capitals(wanted, found):
            return None
        return Verdict("near-miss", "warning", f"“{written}” lacks the capitals of “{term}”", span)

    def _is_verb_for_noun(self, found: Occurrence) -> bool:
        """Only its capital tells the noun Speichern from the verb speichern."""
        morphology, written = self._target.morphology, self._written(found)
        if (
            not morphology.language.nouns_have_capitals
            or found.fit != Fit.INFLECTED
            or not written.islower()
        ):
            return False
        is_noun = not morphology.is_verb(self._target.terms[found.term].lower())
        return is_noun and morphology.is_verb(morphology.language.fold(written))

    def _needs_capitals(self, wanted: list[Occurrence], found: Occurrence) -> bool:
        """Many banks capitalise every entry, so a capital counts only with a sign of a name."""
        lost = names.lost_capitals(self._segment.target, found, self._target)
        if not lost:
            return False
        words = self._target.words(found.term)
        if any(self._target.morphology.is_name(words[index].token.text) for index in lost):
            return True
        if lost[-1] > 0 and self._source.terms[wanted[0].term].islower():
            return True
        return any(names.is_used_as_name(self._segment.source, o, self._source) for o in wanted)

    def _rival_is_rendered(self, wanted: list[Occurrence]) -> bool:
        """ "building" is an entry, and a form of "build": the translation may have either."""
        if len(self._sources) == sum(map(len, self.wanted.values())):
            return False
        places = {o.span for o in wanted}
        rivals = {o.term for o in self._sources if o.span in places} - self.wanted.keys()
        allowed = {term for rival in rivals for term in self._rules.by_source[rival].allowed}
        return any(occurrence.term in allowed for occurrence in self._targets)
