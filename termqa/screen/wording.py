"""What the screen calls things. The names in JSON and in the store are for programs."""

from collections import Counter
from collections.abc import Iterable

from termqa.findings import KINDS, topic_of
from termqa.reporting.terms_output import CATEGORY_NAMES

SIGNS = {"error": "✖", "warning": "▲", "note": "·"}
_STATES = {
    "fixed": "corrected",
    "confirmed": "real error",
    "queried": "query",
    "excepted": "in a name",
    "corrected": "entry changed",
    "lowered": "in the memory",
}
_KINDS = {
    "not-kept": "name not kept",
    "variant": "other words",
    "fewer": "term too seldom",
    "usage": "note on a term",
    "reverse": "term without its source",
    "mixed": "mixed synonyms",
    "separator": "decimal separator",
    "unit": "changed unit",
    "date-time": "date or time",
    "code": "changed code",
    "address": "web address",
    "empty": "no translation",
    "copied": "same as source",
    "not-started": "file not translated",
    "unpaired": "unpaired bracket",
}
_VERDICTS = {"fixed": "consistent", "variable": "varies"}


def state_name(state: str) -> str:
    return _STATES.get(state, state)


def kind_name(kind: str) -> str:
    return _KINDS.get(kind, kind.replace("-", " "))


def short_tags(tags: Iterable[str]) -> dict[str, str]:
    """What to put after a name to tell its language from the others, which may be nothing."""
    bases = {tag: tag.partition("-")[0] for tag in tags}
    counts = Counter(bases.values())
    short = {tag: base if counts[base] == 1 else tag for tag, base in bases.items()}
    return {tag: f" {name}" if len(short) > 1 else "" for tag, name in short.items()}


def category_name(category: str) -> str:
    return CATEGORY_NAMES[category]


def verdict_name(verdict: str) -> str:
    return _VERDICTS.get(verdict, verdict)


_TOPICS = {topic: kind_name(kind).capitalize() for kind in KINDS if (topic := topic_of(kind, ""))}


def topic_name(topic: str) -> str:
    """A term or a rule as it is, and a kind of fault in a few words."""
    return _TOPICS.get(topic, topic)
