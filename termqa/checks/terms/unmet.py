"""Of a term's occurrences in the source, the one that the translation lacks."""

from termqa.findings import Span

# With more, their places in the two texts say little, and comparing them all takes long.
_MOST_COMPARED = 40


def unmet_span(
    wanted: list[Span], right: list[Span], wrong: Span | None, source: str, target: str
) -> Span:
    """Pair the `right` renderings with occurrences, by order and place, and choose one left over.

    `wrong` is what stands for the term in its place, where that is known.
    """
    if not 1 < len(wanted) <= _MOST_COMPARED or len(right) >= len(wanted):
        return wanted[min(len(right), len(wanted) - 1)]
    places = [_place(span, source) for span in wanted]
    # The least distance, with the occurrences that it uses, by how many renderings are paired.
    best: list[tuple[float, tuple[int, ...]]] = [(0, ())] + [(float("inf"), ())] * len(right)
    renderings = sorted(_place(span, target) for span in right)
    for index, place in enumerate(places):
        for count in range(len(right), 0, -1):
            distance, used = best[count - 1]
            paired = distance + abs(place - renderings[count - 1]), (*used, index)
            best[count] = min(best[count], paired)
    left = [index for index in range(len(wanted)) if index not in best[-1][1]]
    if wrong:
        left.sort(key=lambda index: abs(places[index] - _place(wrong, target)))
    return wanted[left[0]]


def _place(span: Span, text: str) -> float:
    return sum(span) / (2 * len(text))
