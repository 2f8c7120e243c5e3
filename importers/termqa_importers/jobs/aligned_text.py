"""Jobs kept as text files, one a language, with the same segment on the same line of each."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path

from termqa_importers.errors import InputError
from termqa_importers.languages import language_tag, may_be_same
from termqa_importers.patches import Edits, Patch, RefusalError
from termqa_importers.records import Document, Languages, Segment
from termqa_importers.text_files import encoding_of, is_garbled, lines_of, read_lines

_SOURCES = ("source", "src")
_TARGETS = ("target", "tgt", "trg", "ref", "hyp", "mt")
# job.fr, job.fr.txt, job_fr-CA.txt, job French.txt, fr.txt, job.source.txt
_NAME = re.compile(r"(?P<job>|.*?[._ -])(?P<side>[^\W\d_]{2,}(?:[-_][A-Z]{2})?)")


def job_and_side(path: Path) -> tuple[Path, str]:
    """What aligned files share in their names, and the language or side that parts them."""
    name = _NAME.fullmatch(path.stem if path.suffix.lower() == ".txt" else path.name)
    if not name:
        return path, ""
    word = name["side"].lower()
    if word in _SOURCES + _TARGETS:
        return path.parent / name["job"], "source" if word in _SOURCES else "target"
    tag = language_tag(word)
    return path.parent / name["job"], tag if len(tag.partition("-")[0]) == 2 else ""


def read_aligned(paths: Sequence[Path], in_order: bool, wanted: Languages) -> list[Document]:
    """Pair text files. If `in_order` the first is the source, unless their names say otherwise."""
    named = _source_by_name(paths, wanted)
    if not named and not in_order:
        problem = f"either this or {paths[1].name} could be the source"
        raise InputError(paths[0], problem, "Say which with --source-lang")
    source = named or paths[0]
    others = [path for path in paths if path != source]
    targets = [path for path in others if may_be_same(_language(path), wanted.target)] or others
    encodings = {
        path: encoding_of(path, languages=[_language(path) or language])
        for path, language in [(source, wanted.source), *((t, wanted.target) for t in targets)]
    }

    def is_garbled_in(target: Path, languages: Languages) -> bool:
        sides = zip((source, target), languages.pair, strict=True)
        return any(is_garbled(path, encodings[path], [tag]) for path, tag in sides)

    return [
        Document(
            str(target),
            target,
            Languages(_language(source), _language(target)),
            partial(_segments, source, target, encodings),
            partial(_rewrite, encodings[target]),
            translation=_distinct_name(target, targets),
            direction_is_assumed=not named,
            is_garbled_in=partial(is_garbled_in, target),
        )
        for target in targets
    ]


def _distinct_name(path: Path, translations: Sequence[Path]) -> str:
    """What its name has that the others' lack: "mt" of job.mt.fr, beside job.ref.fr."""
    words = [re.split(r"[._ -]+", other.name) for other in translations]
    rare = [w for w in words[translations.index(path)] if not all(w in other for other in words)]
    return "-".join(rare) or (path.name if translations[1:] else "")


def _language(path: Path) -> str:
    side = job_and_side(path)[1]
    return "" if side in ("source", "target") else side


def _source_by_name(paths: Sequence[Path], wanted: Languages) -> Path | None:
    def is_side(path: Path, side: str, tag: str) -> bool:
        language = _language(path)
        has_language = bool(tag and language) and may_be_same(language, tag)
        return has_language or job_and_side(path)[1] == side

    sources = [path for path in paths if is_side(path, "source", wanted.source)]
    sources = sources or [path for path in paths if not is_side(path, "target", wanted.target)]
    return sources[0] if len(sources) == 1 else None


def _segments(source: Path, target: Path, encodings: dict[Path, str]) -> Iterator[Segment]:
    sides = (read_lines(path, encodings[path]) for path in (source, target))
    for number, pair in enumerate(zip_longest(*sides), 1):
        if None not in pair:
            yield Segment(str(number), pair[0].rstrip("\r\n"), pair[1].rstrip("\r\n"))
        elif (pair[0] or pair[1]).strip():
            longer, shorter = (source, target) if pair[0] else (target, source)
            raise InputError(
                longer,
                f"the text goes on after {shorter} has ended",
                "Give both files the same lines, with an empty one for each untranslated segment",
                f"line {number}",
            )


def _rewrite(encoding: str, content: bytes, edits: Edits) -> bytes:
    def patches(text: str) -> Iterator[Patch]:
        start = 0
        for position, line in enumerate(lines_of(text)):
            if position in edits:
                with edits.trying(position) as new:
                    if "\n" in new or "\r" in new:
                        raise RefusalError("a line break would put all later lines out of step")
                    yield Patch(start, start + len(line.rstrip("\r\n")), new)
            start += len(line)

    return edits.patch(content, encoding, patches)
