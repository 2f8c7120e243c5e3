"""The layout of a Trados project, in a folder or a package: which of its files are the job."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from termqa_importers.errors import InputError, reading


def source_copies(files: Sequence[Path]) -> Iterator[Path]:
    """Find the untranslated files that Trados keeps in a folder named for the source language.

    Each has a twin in a folder for each target language, as en-US/a.sdlxliff has fr-CA/a.sdlxliff.
    """
    by_place: defaultdict[object, list[tuple[Path, bool]]] = defaultdict(list)
    for path in (path for path in files if path.suffix.lower() == ".sdlxliff"):
        source, target = _declared_languages(path)
        names = [name.lower() for name in path.parts]
        for index, name in enumerate(names[:-1]):
            if name in (source, target):
                place = source, *names[:index], "", *names[index + 1 :]
                by_place[place].append((path, name == source))
    for twins in by_place.values():
        if not all(is_source for _, is_source in twins):
            yield from (path for path, is_source in twins if is_source)


def _declared_languages(path: Path) -> tuple[str, str]:
    from termqa_importers.xml_files import first_element

    with suppress(InputError), reading(path), path.open("rb") as file:
        if (first := first_element(file, "file")) is not None:
            return first.get("source-language", "").lower(), first.get(
                "target-language", ""
            ).lower()
    return "", ""
