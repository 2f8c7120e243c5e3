"""Trados packages and plain zips are checked and edited in place."""

import asyncio
import io
import shutil
import struct
import zipfile

import pytest

import termqa
from conftest import fill, flag_in, run, session_of
from job_files import WRITERS, check, parts_of, zipped
from termqa_importers.jobs import packages

PAIRS = [("Open the valve.", "Ouvrez le robinet."), ("Close it.", "Fermez-la.")]
TABLE = "en,fr\nOpen the valve.,Ouvrez le robinet.\n"


@pytest.fixture
def bank(write):
    return write("banks/client.csv", "en,fr\nvalve,vanne\n")


@pytest.fixture
def mixed(tmp_path):
    """A zip with a file in each format that can be edited, packages among them."""
    (folder := tmp_path / "files").mkdir()
    for name, write in WRITERS.items():
        write(folder / name, PAIRS)
    files = {f"in/{path.name}": path.read_bytes() for path in folder.iterdir()}
    return zipped(tmp_path / "all.zip", files | {"__MACOSX/._job.csv": "x", "a/~$job.xlsx": "x"})


def packed(files):
    return zipped(io.BytesIO(), files).getvalue()


def as_packed(path):
    """Each file's name and data, as the zip holds them."""
    content, found = path.read_bytes(), {}
    with zipfile.ZipFile(path) as archive:
        for part in archive.infolist():
            name, extra = struct.unpack_from("<HH", content, part.header_offset + 26)
            end = part.header_offset + 30 + name + extra + part.compress_size
            found[part.filename] = content[part.header_offset : end]
    return found


def test_every_format_is_checked_and_each_finding_names_its_file(mixed, bank):
    result = check(mixed, bank, checks=["terms"], source_lang="en")
    inside = [f.file.replace("\\", "/").partition("all.zip/in/")[2] for f in result.findings]
    assert sorted(name.partition("/")[0] for name in inside) == sorted(WRITERS)
    assert "job.sdlppx/fr/a.docx.sdlxliff" in inside and not result.unchecked


def test_all_its_files_are_edited_in_one_save_with_one_backup(mixed):
    original, passages = mixed.read_bytes(), list(termqa.segments(mixed, source_lang="en"))
    edits = {passage: f"Texte {number}" for number, passage in enumerate(passages)}
    result = termqa.save(mixed, edits)
    assert (result.saved, result.kept) == (2 * len(WRITERS), [])
    assert [backup.read_bytes() for backup in result.backups] == [original]
    found = [p.segment.target for p in termqa.segments(mixed, source_lang="en")]
    assert found == list(edits.values())


def test_other_files_keep_their_bytes_and_names_in_any_encoding(tmp_path):
    path = zipped(tmp_path / "job.zip", {"AAAA.csv": TABLE, "BBBB.pdf": "%PDF" * 99, "é.bin": "x"})
    for name, legacy in ((b"AAAA", "файл".encode("cp866")), (b"BBBB", "éé".encode())):
        path.write_bytes(path.read_bytes().replace(name, legacy))
    before = as_packed(path)
    assert termqa.save(path, {next(termqa.segments(path)): "Ouvrez la vanne."}).saved == 1
    after = as_packed(path)
    assert list(after) == list(before) and list(after.values())[1:] == list(before.values())[1:]
    assert path.read_bytes().count("файл.csv".encode("cp866")) == 2


def test_a_refused_edit_leaves_those_of_other_files_saved(tmp_path):
    latin = "en,fr\nIt is sealed.,C'est déjà scellé et très étanche.\n".encode("cp1252")
    path = zipped(tmp_path / "job.zip", {"a.csv": latin, "b.csv": TABLE})
    result = termqa.save(path, dict.fromkeys(termqa.segments(path), "日本"))
    assert result.saved == 1 and "cannot hold" in result.kept[0].reason
    assert parts_of(path) == {"a.csv": latin, "b.csv": "en,fr\nOpen the valve.,日本\n".encode()}


def test_the_report_the_review_and_edit_write_into_the_right_file(tmp_path, bank):
    path = zipped(tmp_path / "job.zip", dict.fromkeys(["a/x.csv", "b/x.csv", "c/x.csv"], TABLE))
    run("report", path, "--terms", bank, "--out", report := tmp_path / "report.xlsx")
    fill(report, "Open the valve.", 1, corrected_translation="Ouvrez la vanne B.")
    assert run("apply", report).returncode == 0
    assert run("edit", path, 2, "Ouvrez la vanne C.", "--sheet", "c/x.csv").returncode == 0
    session = session_of(path, bank)
    session.steps.edit(flag_in(session, 2, "missing"), PAIRS[0][1], "Ouvrez la vanne A.")
    asyncio.run(session.save())
    assert [content[-3:-2] for content in parts_of(path).values()] == [b"A", b"B", b"C"]


def test_a_damaged_file_is_named_and_the_others_are_checked(tmp_path, bank):
    files = {"a.csv": TABLE, "b.xlf": "<xliff><file>", "c.pdf": "x", "d.pdf": "x", "e.tbx": "<a/>"}
    result = check(zipped(tmp_path / "job.zip", files), bank)
    assert result.summary.checked == 1 and "b.xlf: its XML is damaged" in str(*result.unchecked)
    warnings = " ".join(result.warnings)
    assert "c.pdf: not a bilingual file, so it was left out, as were 1 more" in warnings
    assert "job.zip has a termbase" in warnings


def test_a_fault_late_in_one_file_stops_neither_the_check_nor_the_save_of_another(tmp_path, bank):
    path = zipped(tmp_path / "job.zip", {"a.csv": TABLE + "a,b,c\n", "b.csv": TABLE})
    result = check(path, bank)
    assert result.summary.checked == 1 and "a.csv, row 3" in str(*result.unchecked)
    assert termqa.save(path, {next(termqa.segments(path)): "Ouvrez la vanne."}).saved == 1


def test_a_folder_has_its_packages_checked_and_its_other_zips_named(tmp_path, bank):
    (folder := tmp_path / "job").mkdir()
    WRITERS["job.sdlppx"](folder / "a.sdlrpx", PAIRS)
    zipped(folder / "pictures.zip", {"a.png": "x"})
    zipped(folder / "slides.pptx", {"ppt/data.csv": TABLE})
    result = check(folder, bank)
    assert len(result.files) == 1 and sum("not a bilingual" in w for w in result.warnings) == 2


def test_an_unpacked_project_is_read_as_its_package_is(tmp_path):
    WRITERS["job.sdlppx"](package := tmp_path / "a.sdlppx", PAIRS)
    shutil.unpack_archive(package, folder := tmp_path / "project", "zip")
    (folder / "fr/reference.csv").unlink()
    (folder / "memory.sdltm").touch()
    assert {passage.path.parent.name for passage in termqa.segments(folder)} == {"fr"}
    shutil.rmtree(folder / "fr")
    assert {passage.path.parent.name for passage in termqa.segments(folder)} == {"en"}


def test_names_that_lead_out_of_the_zip_touch_nothing(tmp_path):
    (folder := tmp_path / "in").mkdir()
    path = zipped(folder / "job.zip", dict.fromkeys(["../a.csv", "/b.csv", "c\\d.csv"], TABLE))
    assert termqa.save(path, dict.fromkeys(termqa.segments(path), "Oui")).saved == 3
    assert [p.name for p in tmp_path.rglob("*.csv")] == []


def with_password(content):
    flags = content.index(b"PK\x01\x02") + 8
    return content[:flags] + b"\x01" + content[flags + 1 :]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: packed({"a.csv": TABLE})[:-9], "no zip, or it is damaged"),
        (lambda: packed({"a.png": "x"}), "holds no bilingual file"),
        (lambda: with_password(packed({"a.csv": TABLE})), "a.csv: .* has a password"),
        (lambda: packed({"a.csv": TABLE, "b.csv": ""}).replace(b"b.csv", b"a.csv"), "same name"),
        (lambda: packed({"a.csv": "a" * 60_000_000}), "unpacks to 60 MB"),
        (
            lambda: packed(dict.fromkeys(["a.zip", "b.xlsx"], packed({"a": "a" * 30_000_000}))),
            "60 MB",
        ),
        (
            lambda: packed({"a.zip": packed({"b.zip": packed({"a.csv": TABLE})})}),
            "more than 2 deep",
        ),
        (lambda: packed({f"{n}.csv": "" for n in range(packages.MOST_FILES + 1)}), "10,000 files"),
    ],
)
def test_bad_zips(tmp_path, content, message):
    (tmp_path / "job.zip").write_bytes(content())
    with pytest.raises(termqa.InputError, match=message):
        list(termqa.segments(tmp_path / "job.zip"))


def test_a_real_package_has_each_target_language_once(shared_data, tmp_path):
    path = shutil.copyfile(shared_data / "trados/project.sdlppx", tmp_path / "project.sdlppx")
    before, passages = as_packed(path), list(termqa.segments(path))
    assert [p.languages.target for p in passages] == ["fr-CA"] * 4 + ["pl-PL"] * 4
    assert termqa.save(path, {passages[0]: "Un essai.", passages[5]: "Próba."}).saved == 2
    changed = [name for name, content in as_packed(path).items() if content != before[name]]
    assert changed[0].endswith(".sdlproj")
    assert changed[1:] == ["fr-CA/Test.docx.sdlxliff", "pl-PL/Test.docx.sdlxliff"]
