"""What reading and writing back have to do alike in every format."""

import csv
import re
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import termqa
from job_files import READ_ONLY, WRITERS, changed_bytes, parts_of, without_translations
from termqa_importers.markup import CAT_TAG

PAIRS = [
    ("Open the safety <1>valve</1>.", "Ouvrez la <1>soupape</1> de sûreté."),
    ("The <1>safety valve</1> leaks.", "Le <1>robinet</1> fuit."),
    ("A <1>link</1>", "Un <1>lien</1>"),
    ("Not yet", ""),
    ("The end", "La fin"),
]
TYPED = "=A1 <b> & \"x\" 'y' ]]> &amp; \\n _x0041_ é’ 日本 😀;,|"
BANK = "en,fr\nsafety valve,soupape de sûreté\nvalve,vanne\n"


def files_of(path):
    return [path.with_suffix(".en"), path] if path.suffix == ".fr" else [path]


def read(path, **options):
    return list(termqa.segments(files_of(path), **options))


def targets(path, **options):
    return [passage.segment.target for passage in read(path, **options)]


@pytest.fixture(params=WRITERS)
def job(request, tmp_path):
    WRITERS[request.param](tmp_path / request.param, PAIRS)
    return tmp_path / request.param


@pytest.fixture(params=WRITERS | READ_ONLY)
def any_job(request, tmp_path):
    (WRITERS | READ_ONLY)[request.param](tmp_path / request.param, PAIRS)
    return tmp_path / request.param


def test_tags_neither_split_nor_fake_a_term(any_job, write):
    result = termqa.check(files_of(any_job), write("bank.csv", BANK), checks=["terms"])
    assert [(f.segment, f.kind) for f in result.findings] == [("2", "missing")]
    summary = result.summary
    assert (summary.segments, summary.checked, summary.untranslated) == (5, 4, 1)


def test_neighbours(any_job):
    first, second, *_, last = read(any_job)
    assert (first.previous, second.previous, first.next) == (None, first.segment, second.segment)
    assert last.next is None


def test_one_edit_changes_only_its_own_bytes_and_keeps_a_backup(job):
    before, original, expected = parts_of(job), job.read_bytes(), targets(job)
    passage = read(job)[1]
    expected[1] = passage.segment.target.replace("robinet", "clapet")
    result = termqa.save(files_of(job), {passage: expected[1]})
    assert (result.saved, result.kept, targets(job)) == (1, [], expected)
    assert [backup.read_bytes() for backup in result.backups] == [original]
    after = parts_of(job)
    [name] = [name for name in before if before[name] != after[name]]
    assert list(before) == list(after)
    old, new = (part.replace(b"\0", b"") for part in changed_bytes(before[name], after[name]))
    if name:
        assert len(old) < 120 and b"leaks" not in old and b"link" not in old
    elif job.suffix == ".tmx":
        assert new[:13] == b' changedate="' and new[30:] == old.replace(b"robin", b"clap")
    else:
        assert (old, new) == (b"robin", b"clap")


def test_what_is_typed_stays_text_in_every_segment(job):
    edits = {p: TYPED + (p.segment.target or "x") for p in read(job)}
    assert termqa.save(files_of(job), edits).kept == []
    assert targets(job) == list(edits.values())


def test_an_edit_that_loses_a_tag_is_refused_and_the_others_are_saved(job):
    passages = read(job)
    result = termqa.save(files_of(job), {passages[2]: "Un lien", passages[4]: "Fin"})
    [kept] = result.kept
    assert (result.saved, kept.segment) == (1, "3") and "tags no longer match" in kept.reason
    assert targets(job)[2:] == [passages[2].segment.target, "", "Fin"]


def test_an_edit_is_refused_if_its_segment_changed_meanwhile(job):
    passages = read(job)
    WRITERS[job.name](job, [*PAIRS[:4], ("The end", "Terminé")])
    result = termqa.save(files_of(job), {passages[4]: "Fin", passages[3]: "Pas encore"})
    assert "has changed" in result.kept[0].reason and targets(job)[3:] == ["Pas encore", "Terminé"]


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=25)
@given(
    texts=st.lists(
        st.text(st.characters() | st.sampled_from("<>&\"'\\=\t\r\n ,;")), min_size=2, max_size=2
    )
)
def test_any_text_reads_back_or_is_refused_with_the_file_intact(name, texts):
    texts = [text.encode(errors="ignore").decode() for text in texts]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        WRITERS[name](path, PAIRS)
        expected, before = targets(path), parts_of(path)
        result = termqa.save(files_of(path), dict(zip(read(path)[3:], texts, strict=True)))
        refused = {edit.segment for edit in result.kept}
        for number, text in enumerate(texts, 4):
            if str(number) not in refused:
                expected[number - 1] = text
            else:
                assert not text.isprintable() or CAT_TAG.search(text)
        assert targets(path) == expected
        assert sum(before[part] != content for part, content in parts_of(path).items()) <= 1


@pytest.fixture
def real_files(shared_data, tmp_path):
    """Copies of the files that real tools saved, each with its count and the options it needs."""
    with (shared_data / "formats/MANIFEST.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if "bitext/" in row["path"]]
    assert rows
    files = []
    for row in rows:
        path = shutil.copyfile(
            shared_data / "formats" / row["path"], tmp_path / Path(row["path"]).name
        )
        has_choice = "fr," in row["target language"].lower() and path.suffix == ".tmx"
        files.append((path, row["count"], {"target_lang": "fr"} if has_choice else {}))
    return files


def test_real_files_give_their_counts(real_files):
    for path, count, options in real_files:
        segments = [p.segment for p in read(path, **options) if not p.segment.is_extra]
        assert str(len(segments)) == count or (segments and not count), path
        assert len({segment.id for segment in segments}) == len(segments), path


def edited(segment):
    text = segment.target if segment.target.strip() else segment.source
    # A first tag may stand for protected text that began in the segment before.
    start = re.match(r"\n*(?:<1/>)?", text).end()
    return f'{text[:start]}=1 < 2 & "x" {text[start:]}'


@pytest.mark.parametrize("most", [1, None])
def test_real_files_take_edits_and_keep_every_other_byte(real_files, most):
    for path, _, options in real_files:
        before, passages = parts_of(path), read(path, **options)
        chosen = [passage for passage in passages if not passage.segment.locked][:most]
        edits = {passage: edited(passage.segment) for passage in chosen}
        assert termqa.save(path, edits).kept == [], path
        assert targets(path, **options) == [edits.get(p, p.segment.target) for p in passages], path
        after = parts_of(path)
        [name] = [name for name in before if before[name] != after[name]]
        assert name or without_translations(before[""]) == without_translations(after[""]), path
