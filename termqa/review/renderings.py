"""What was used instead, for the flags that point at no words."""

from collections import defaultdict
from itertools import islice

from termqa.analysis.renderings import MOST_USUAL, Case, words_used
from termqa.analysis.usage import Prescription
from termqa.jobs.checking import Place
from termqa.review.records import Item, Unit


def name_renderings(items: list[Item], units: list[Unit], places: list[Place]) -> None:
    for languages in {place.languages for place in places}:
        missing = defaultdict(list)
        for item in items:
            if item.finding.languages == languages and item.finding.kind == "missing":
                missing[Prescription(item.finding.term, item.finding.expected)].append(item)
        own = (unit for unit in units if unit.text and places[unit.place].languages == languages)
        usual = [(unit.source, unit.text) for unit in islice(own, MOST_USUAL)]
        cases = {term: list(map(_case, own)) for term, own in missing.items()}
        for term, used in words_used(cases, usual, languages).items():
            for item, text in zip(missing[term], used, strict=True):
                item.instead = text


def _case(item: Item) -> Case:
    f = item.finding
    place = sum(f.source_span or (0, 0)) / (2 * len(f.source))
    return Case(f.segment, f.source, f.target, f.instead, False, place)
