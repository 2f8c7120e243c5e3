"""From the files and folders that a user names to documents."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct

from termqa_importers.errors import InputError, reading
from termqa_importers.jobs.aligned_text import job_and_side, read_aligned
from termqa_importers.jobs.json_lines import read_json_lines
from termqa_importers.jobs.table_job import read_table_job
from termqa_importers.records import Document, Selection
from termqa_importers.tables import TABLES
from termqa_importers.text_files import read_lines

_READERS: dict[str, Callable[[Path, Selection], list[Document]]] = {
    **dict.fromkeys(TABLES, read_table_job),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), read_json_lines),
}
# In a folder these are surely part of the job, so leaving one out must not look like a pass.
_CAT_FILES = frozenset(
    {".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mqxlz", ".mxliff", ".tmx", ".po"}
)
_BILINGUAL = _CAT_FILES.union(_READERS)


class Part(Struct, frozen=True):
    """A bilingual file, or aligned text files, which the user may have put in order."""

    paths: tuple[Path, ...]
    in_order: bool = True


class Listing(Struct, frozen=True):
    parts: list[Part]
    passed_over: list[Path]


def list_job(paths: Iterable[Path], banks: Collection[Path]) -> Listing:
    named: list[Path] = []
    found: list[Path] = []
    for path in paths:
        with reading(path):
            is_folder = path.is_dir()
        if is_folder:
            found += _files_in(path, banks)
        else:
            named.append(path)
    files = list({path.resolve(): path for path in named + found}.values())
    texts = [path for path in files if _is_plain_text(path)]
    aligned = _aligned(texts, named)
    in_part = {path for part in aligned for path in part.paths}
    bilingual = {path for path in files if path.suffix.lower() in _BILINGUAL} - set(texts)
    to_read = bilingual.union(named)
    others = [path for path in files if path not in in_part]
    parts = [Part((path,)) for path in others if path in to_read]
    passed_over = [path for path in others if path not in to_read]
    return Listing(parts + aligned, passed_over)


def read_part(part: Part, selection: Selection) -> list[Document]:
    if len(part.paths) > 1:
        return read_aligned(part.paths, part.in_order, selection.languages)
    [path] = part.paths
    with reading(path):
        path.stat()
    if _is_plain_text(path):
        cure = "Name its source and its translation together: termqa check job.en job.fr"
        raise InputError(path, "this text file holds one language only", cure)
    if path.suffix.lower() not in _READERS:
        cure = "Export the job as CSV, TSV, .xlsx, JSON Lines or two line-aligned text files"
        raise InputError(path, "termqa cannot read this kind of file", cure)
    return _READERS[path.suffix.lower()](path, selection)


def _files_in(folder: Path, banks: Collection[Path]) -> list[Path]:
    left_out = {bank.resolve() for bank in banks}
    with reading(folder):
        return [
            path
            for path in sorted(folder.rglob("*"))
            if path.is_file()
            and not any(name.startswith((".", "~$")) for name in path.relative_to(folder).parts)
            and path.suffix != ".toml"
            and not path.name.startswith("termqa.")
            and path.resolve() not in left_out
        ]


def _is_plain_text(path: Path) -> bool:
    """Text in one language, as opposed to the tab-separated .txt that spreadsheets save."""
    suffix = path.suffix.lower()
    if suffix != ".txt":
        return suffix not in _BILINGUAL and bool(job_and_side(path)[1])
    # A file that cannot be read says so when its turn comes.
    with suppress(InputError):
        lines = [line.strip() for line in islice(read_lines(path), 50) if line.strip()]
        # A tab after a line's number does not start a second language.
        with_tabs = sum("\t" in line.lstrip("0123456789.").strip() for line in lines)
        return 2 * with_tabs < max(1, len(lines))
    return False


def _aligned(texts: list[Path], named: list[Path]) -> list[Part]:
    if len(texts) == 2 and all(path in named for path in texts):
        return [Part(tuple(texts))]
    by_job = defaultdict(list)
    for path in texts:
        job, side = job_and_side(path)
        if side:
            by_job[job].append(path)
    return [Part(tuple(paths), paths[0] in named) for paths in by_job.values() if len(paths) > 1]
