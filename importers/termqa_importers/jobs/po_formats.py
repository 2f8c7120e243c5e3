"""Whether msgfmt would accept a new translation. It rejects a whole catalogue for one fault."""

import re
from collections.abc import Collection

from termqa_importers.patches import RefusalError
from termqa_importers.records import Segment

_PRINTF = re.compile(
    r"%(?:(\d+)\$|\((\w+)\))?[-+#0']*[\d*]*(?:\.[\d*]*)?(hh?|ll?|[Lqjzt])?([a-zA-Z%]|<\w+>)?"
)
_BRACES = re.compile(r"\{\{|\{([^{}:!]*)[^{}]*\}")
_PRINTF_FLAGS = frozenset(f"{name}-format" for name in ("c", "objc", "python", "php", "javascript"))
_SAME_TYPES = str.maketrans("ixXoeEgGF", "duuufffff")


def check_compiles(segment: Segment, flags: Collection[str], is_plural: bool, new: str) -> None:
    """Refuse what msgfmt would, unless the old translation has the same fault."""
    if lacking := re.search("[\0\x04]", new):
        raise RefusalError(f"a PO file cannot hold {lacking[0]!r}")
    if not new:
        return
    models = [segment.source, segment.target or segment.source]
    for end, has in (("start", str.startswith), ("end", str.endswith)):
        if all(has(new, "\n") != has(model, "\n") for model in models):
            raise RefusalError(f"it has to {end} with a line break if and only if its source does")
    wanted, earlier, given = (_arguments(text, flags) for text in (*models, new))
    # A plural form may spell its number out.
    if given not in (wanted, earlier) and not (is_plural and given.items() <= wanted.items()):
        raise RefusalError("its placeholders no longer match the source's, in kind or in order")


def _arguments(text: str, flags: Collection[str]) -> dict[str, str]:
    """Map each argument's name or number to its type."""
    if any("brace-format" in flag and not flag.startswith("no-") for flag in flags):
        return {found[1]: "" for found in _BRACES.finditer(text) if found[1] is not None}
    if _PRINTF_FLAGS.isdisjoint(flags):
        return {}
    directives = (found for found in _PRINTF.findall(text) if found[3] != "%")
    return {
        number or name or str(place): size + letter.translate(_SAME_TYPES)
        for place, (number, name, size, letter) in enumerate(directives, 1)
    }
