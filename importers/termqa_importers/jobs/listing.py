"""From the files and folders that a user names to documents."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa_importers.errors import InputError, reading
from termqa_importers.jobs.aligned_text import job_and_side, read_aligned
from termqa_importers.jobs.folders import files_in
from termqa_importers.jobs.formats import format_by_content, format_by_name, format_of, read_as
from termqa_importers.jobs.lookalikes import A_BANK, Banks, doubts_about, refuse_bank, what_else
from termqa_importers.jobs.packages import Member, members_of, refuse_oversized_package
from termqa_importers.jobs.trados_projects import source_copies, with_members
from termqa_importers.patches import Edits
from termqa_importers.records import Document, Selection
from termqa_importers.text_files import read_lines
from termqa_importers.workbooks import is_report

# In a folder, these are no part of the job whatever their content.
_COPIES = (".bak", ".orig", ".old", ".tmp", ".pot", "~")
# These are surely part of it, so leaving one out must not look like a pass.
_UNREADABLE = (".mqout", ".mqback", ".wsxz", ".ttx", ".itd", ".txml", ".ppf", ".tpf")
# A review table that memoQ saved as RTF has this style for its tags.
_MEMOQ_STYLE = b"mqInternal"
_KNOWN_BY_NAME = {".tbx": A_BANK, ".sdltb": A_BANK, ".xbckl": "a checklist"}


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
    # A package may be both the bank and the job.
    in_use = {bank.resolve() for bank in banks if format_by_name(bank) != "package"}
    for path in paths:
        _refuse_path_into_package(path)
        with reading(path):
            is_folder = path.is_dir()
        if is_folder:
            files_found = files_in(path, unchecked)
            found += [f for f in files_found if f.resolve() not in in_use and not _is_termqas(f)]
        else:
            named.append(path)
    files = list({path.resolve(): path for path in named + found}.values())
    return Listing(*_parts_among(files, named, banks), unchecked)


def _refuse_path_into_package(path: Path) -> None:
    """Explain a name that was copied from a finding: job.zip/fr/manual.xlf."""
    for package in path.parents:
        if format_by_name(package) == "package" and package.is_file():
            inside = path.relative_to(package).as_posix()
            cure = f"Name {package} itself. To edit this file, add --sheet “{inside}”"
            raise InputError(path, "this file is inside a package", cure)


def _parts_among(
    files: list[Path], named: list[Path], banks: Collection[Path]
) -> tuple[list[Part], dict[Path, str]]:
    """Sort files into the job's parts and the rest. Those that the user named are all parts."""
    is_named, present = set(named), set(files)
    # A .ts file is far more often in TypeScript than in Tsonga.
    code = {
        p for p in present - is_named if p.suffix == ".ts" and p.with_suffix(".en") not in present
    }
    texts = [path for path in files if path not in code and is_plain_text(path)]
    aligned, is_text = _aligned(texts, named), set(texts)
    in_part = {path for part in aligned for path in part.paths}
    copies = set(source_copies([path for path in files if path not in is_named]))
    others = [path for path in files if path not in in_part and path not in copies]
    in_use, has_trados_files = Banks(banks), any(path.suffix == ".sdlxliff" for path in others)
    passed_over = {}
    for path in (path for path in others if path not in is_named):
        if path in is_text or not _may_be_a_job(path):
            passed_over[path] = _KNOWN_BY_NAME.get(path.suffix.lower(), "not a bilingual file")
        elif has_trados_files and format_by_name(path) == "trados memory":
            passed_over[path] = "the project's memory"
        elif reason := what_else(path, in_use):
            passed_over[path] = reason
    return [Part((path,)) for path in others if path not in passed_over] + aligned, passed_over


def read_part(part: Part, selection: Selection) -> list[Document]:
    if len(part.paths) > 1:
        return read_aligned(part.paths, part.in_order, selection.languages)
    [path] = part.paths
    # Whoever chooses a file's columns knows what it is.
    is_meant = bool(selection.source or selection.column)
    try:
        documents = _read_file(path, selection)
    except InputError:
        if not is_meant:
            refuse_bank(path)
        raise
    if is_meant:
        return documents
    doubts = doubts_about(path, documents)
    return [replace(document, warnings=document.warnings + doubts) for document in documents]


def _read_file(path: Path, selection: Selection) -> list[Document]:
    kind = format_by_content(path)
    if not kind and path.suffix.lower() == ".ts":
        raise InputError(path, "this is no file of Qt Linguist", "Check that it is the right file")
    if not kind and is_plain_text(path):
        cure = (
            "Name its source too, as in “termqa check job.en job.fr”, or with edit's --source-file"
        )
        raise InputError(path, "this text file holds one language only", cure)
    if not (kind := kind or format_by_name(path)):
        is_of_a_tool = path.suffix.lower() in _UNREADABLE
        cure = "Export the job as XLIFF, TMX, PO, a bilingual Word table, Excel or CSV"
        cure = "Open it in its CAT tool, and check the XLIFF files" if is_of_a_tool else cure
        raise InputError(path, "termqa cannot read this kind of file", cure)
    return read_as(kind, path, selection)


def read_package(package: Path, selection: Selection) -> list[Document]:
    """Read the job files in a package. One that cannot be read does not stop the others."""
    parts, passed_over = _parts_inside(package)
    documents: list[Document] = []
    errors: list[InputError] = []
    for part in parts:
        try:
            found = read_part(part, selection)
            # Most readers find damage only as they stream, which would stop the whole package.
            if format_by_name(part.paths[0]) not in ("xliff", "package"):
                deque(chain.from_iterable(document.segments() for document in found), maxlen=0)
        except InputError as error:
            errors.append(error)
            continue
        documents += [_in_package(document, package) for document in found]
        if not found:
            passed_over[part.paths[0]] = "a file with no text"
    if not documents:
        cure = "Check that it is the right file"
        raise errors[0] if errors else InputError(package, "it holds no bilingual file", cure)
    by_reason = defaultdict(list)
    for path, reason in passed_over.items():
        # A package's bank is used or offered, and the user is told so.
        if reason != A_BANK:
            by_reason[reason].append(path)
    warnings = [
        f"{first}: {reason}, so it was left out{f', as were {len(more)} more' if more else ''}."
        for reason, (first, *more) in by_reason.items()
    ]
    return [
        replace(d, warnings=(*d.warnings, *warnings), unchecked=(*d.unchecked, *errors))
        for d in documents
    ]


def _parts_inside(package: Path) -> tuple[list[Part], dict[Path, str]]:
    refuse_oversized_package(package)
    return _parts_among([path for path in members_of(package) if not _is_termqas(path)], [], ())


def _in_package(document: Document, package: Path) -> Document:
    """Make the document of a file in a package one of the package itself."""
    member = document.path
    assert isinstance(member, Member)

    def rewrite(content: bytes, edits: Edits) -> bytes:
        def change(content: bytes) -> bytes:
            return document.rewrite(content, edits)

        if document.member:
            return with_members(member, content, {document.member: change})
        return change(content)

    sheet = name = member.name_in_zip.replace("\\", "/")
    if document.sheet:
        sheet = f"{name}/{document.sheet}" if document.member else f"{name} [{document.sheet}]"
    return replace(document, path=package, sheet=sheet, rewrite=rewrite, member=member.name_in_zip)


def _may_be_a_job(path: Path) -> bool:
    name = path.name.lower()
    if name.endswith((*_COPIES, ".doc")):
        return False
    # A file that cannot be read says so when its turn comes.
    with suppress(InputError):
        kind = format_of(path)
        if name.endswith(".rtf"):
            with reading(path), path.open("rb") as file:
                return _MEMOQ_STYLE in file.read(100_000)
        if kind == "word":
            from termqa_importers.jobs.word_job import is_bilingual

            return is_bilingual(path)
        if kind == "package" and name.endswith(".zip"):
            return bool(_parts_inside(path)[0])
        return bool(kind) or name.endswith(_UNREADABLE)
    return True


def _is_termqas(path: Path) -> bool:
    """Whether a file holds settings, decisions or a report."""
    return path.suffix == ".toml" or path.name.startswith("termqa.") or is_report(path)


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
