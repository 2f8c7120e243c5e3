"""From the files and folders that a user names to documents."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct

from termqa_importers.errors import InputError, reading
from termqa_importers.jobs.aligned_text import job_and_side, read_aligned
from termqa_importers.jobs.formats import format_by_content, format_by_name, read_as
from termqa_importers.records import Document, Selection
from termqa_importers.text_files import read_lines
from termqa_importers.workbooks import is_report

# In a folder, these are no part of the job whatever their content.
_COPIES = (".bak", ".orig", ".old", ".tmp", ".pot", "~")
# These are surely part of it, so leaving one out must not look like a pass.
_PACKAGES = (".sdlppx", ".sdlrpx", ".mqout", ".mqback")


class Part(Struct, frozen=True):
    """A bilingual file, or aligned text files, which the user may have put in order."""

    paths: tuple[Path, ...]
    in_order: bool = True


class Listing(Struct, frozen=True):
    parts: list[Part]
    # The files of a folder that are no part of the job, and why, as in "not a bilingual file".
    passed_over: dict[Path, str]
    # The links and folders that may hold a part of the job, but cannot be read.
    unchecked: list[InputError]


def list_job(paths: Iterable[Path], banks: Collection[Path]) -> Listing:
    named: list[Path] = []
    found: list[Path] = []
    unchecked: list[InputError] = []
    for path in paths:
        with reading(path):
            is_folder = path.is_dir()
        if is_folder:
            found += _files_in(path, banks, unchecked)
        else:
            named.append(path)
    files = list({path.resolve(): path for path in named + found}.values())
    texts = [path for path in files if is_plain_text(path)]
    aligned = _aligned(texts, named)
    in_part = {path for part in aligned for path in part.paths}
    others = [path for path in files if path not in in_part]
    is_named, is_text = set(named), set(texts)
    parts = [
        Part((path,))
        for path in others
        if path in is_named or (path not in is_text and _may_be_a_job(path))
    ]
    to_read = {part.paths[0] for part in parts}
    passed_over = {path: "not a bilingual file" for path in others if path not in to_read}
    return Listing(parts + aligned, passed_over, unchecked)


def read_part(part: Part, selection: Selection) -> list[Document]:
    if len(part.paths) > 1:
        return read_aligned(part.paths, part.in_order, selection.languages)
    [path] = part.paths
    kind = format_by_content(path)
    if not kind and is_plain_text(path):
        cure = (
            "Name its source too, as in “termqa check job.en job.fr”, or with edit's --source-file"
        )
        raise InputError(path, "this text file holds one language only", cure)
    if not (kind := kind or format_by_name(path)):
        is_package = path.suffix.lower() in _PACKAGES
        cure = "Export the job as XLIFF, TMX, PO, a bilingual Word table, Excel or CSV"
        cure = "Open the package in its CAT tool, and check the files" if is_package else cure
        raise InputError(path, "termqa cannot read this kind of file", cure)
    return read_as(kind, path, selection)


def _may_be_a_job(path: Path) -> bool:
    name = path.name.lower()
    if name.endswith((*_COPIES, ".doc", ".rtf")):
        return False
    # A file that cannot be read says so when its turn comes.
    with suppress(InputError):
        kind = format_by_content(path) or format_by_name(path)
        if kind == "word":
            from termqa_importers.jobs.word_job import is_bilingual

            return is_bilingual(path)
        return bool(kind) or name.endswith(_PACKAGES)
    return True


def _files_in(folder: Path, banks: Collection[Path], unchecked: list[InputError]) -> list[Path]:
    left_out = {bank.resolve() for bank in banks}
    # A link to a folder above would bring in all the job's neighbours.
    above = set(folder.resolve().parents)
    return [
        path
        for path in _walk(folder, above, unchecked)
        if path.suffix != ".toml"
        and not path.name.startswith("termqa.")
        and path.resolve() not in left_out
        and not is_report(path)
    ]


def _walk(path: Path, seen: set[Path], unchecked: list[InputError]) -> Iterator[Path]:
    """Give a file, or a folder's files that are not hidden. Links are followed, but not around."""
    try:
        with reading(path):
            if path.is_symlink() and not path.exists():
                problem = f"this link leads to {path.readlink()}, which cannot be found"
                raise InputError(path, problem, "Mend the link, or delete it")
            if path.is_file():
                yield path
            elif path.is_dir() and (real := path.resolve()) not in seen:
                seen.add(real)
                for child in sorted(path.iterdir()):
                    if not child.name.startswith((".", "~$")):
                        yield from _walk(child, seen, unchecked)
    except InputError as error:
        unchecked.append(error)


def is_plain_text(path: Path) -> bool:
    """Text in one language, as opposed to the tab-separated .txt that spreadsheets save."""
    is_txt = path.suffix.lower() == ".txt"
    if not is_txt and (format_by_name(path) or not job_and_side(path)[1]):
        return False
    with suppress(InputError):
        if format_by_content(path):
            return False
        lines = [line.strip() for line in islice(read_lines(path), 50) if line.strip()]
        # A tab after a line's number does not start a second language.
        with_tabs = sum("\t" in line.lstrip("0123456789.").strip() for line in lines)
        return not is_txt or 2 * with_tabs < max(1, len(lines))
    return not is_txt


def _aligned(texts: list[Path], named: list[Path]) -> list[Part]:
    if len(texts) == 2 and all(path in named for path in texts):
        return [Part(tuple(texts))]
    by_job = defaultdict(list)
    for path in texts:
        job, side = job_and_side(path)
        if side:
            by_job[job].append(path)
    parts = [Part(tuple(paths), paths[0] in named) for paths in by_job.values() if len(paths) > 1]
    # A source and its several translations, which only the user's order ties together.
    is_ungrouped = sum(len(part.paths) for part in parts) < len(texts) and len(texts) > 2
    return [Part(tuple(texts))] if is_ungrouped and set(texts) <= set(named) else parts
