"""The layout of a Trados project, in a folder or a package: its files, and their sizes."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PureWindowsPath

from termqa_importers.archives import with_parts
from termqa_importers.errors import InputError, reading
from termqa_importers.patches import Patch, RefusalError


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
            source, target = (first.get(f"{side}-language", "") for side in ("source", "target"))
            return source.lower(), target.lower()
    return "", ""


def with_members(
    package: Path, content: bytes, changes: Mapping[str, Callable[[bytes], bytes]]
) -> bytes:
    """Change some files in a package, and the sizes that its .sdlproj has on record for them."""
    changed = with_parts(content, changes)
    old, new = (zipfile.ZipFile(io.BytesIO(version)) for version in (content, changed))
    sizes = {
        (PureWindowsPath(name), str(old.getinfo(name).file_size)): new.getinfo(name).file_size
        for name in changes
    }
    for name in (name for name in new.namelist() if name.lower().endswith(".sdlproj")):
        # A project that cannot be read is no reason to hold back a translation.
        with suppress(InputError, RefusalError):
            changed = with_parts(changed, {name: partial(_with_sizes, package, name, sizes)})
    return changed


def _with_sizes(
    package: Path, project: str, sizes: Mapping[tuple[PureWindowsPath, str], int], content: bytes
) -> bytes:
    """`sizes` has the new size of each file, by its path in the zip and its old size."""
    from termqa_importers.xml_patches import Located, xml_patched

    def patches(versions: Located) -> Iterator[Patch]:
        for version, raw in versions:
            path = PureWindowsPath(project).parent / version.get("PhysicalPath", "")
            if size := sizes.get((path, version.get("Size", ""))):
                yield raw.setting(version, "Size", str(size))

    return xml_patched(package, content, ["FileVersion"], patches)
