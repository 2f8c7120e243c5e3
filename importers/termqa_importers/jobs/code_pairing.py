"""Which inline code of a translation is which of its source. Tools often give them other ids."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable

from msgspec import Struct


class Code(Struct, frozen=True, gc=False):
    """A standalone code or a pair. `content` is the original file's markup, if it is given."""

    name: str
    content: str
    is_pair: bool


def paired(sources: Iterable[Code], targets: Iterable[Code]) -> dict[Code, Code | None]:
    """For each code of the translation, that of the source.

    The result does not depend on the translation's order, so that moving a tag keeps its number.
    """
    left = dict.fromkeys(sources)
    ordered = sorted(set(targets), key=lambda c: (len(c.name), c.name, c.content, c.is_pair))
    pairs: dict[Code, Code | None] = dict.fromkeys(ordered)
    # What two codes have to share, from the surest sign on. A false value matches nothing.
    likenesses: tuple[Callable[[Code], Hashable], ...] = (
        lambda code: code,
        lambda code: code.content and (code.content, code.is_pair),
        lambda code: (code.name, code.is_pair),
        lambda code: not code.content and ("pair" if code.is_pair else "standalone"),
    )
    for likeness in likenesses:
        waiting: defaultdict[Hashable, deque[Code]] = defaultdict(deque)
        for code in left:
            waiting[likeness(code)].append(code)
        for code in [code for code, source in pairs.items() if not source]:
            if (kind := likeness(code)) and waiting[kind]:
                pairs[code] = source = waiting[kind].popleft()
                del left[source]
    return pairs
