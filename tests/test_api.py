"""`import termqa`: whole jobs."""

import json
import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pytest

import termqa
from conftest import SAMPLE
from termqa.checks.terms import triage
from termqa.jobs import batches
from termqa.matching import vocabulary

BANK = "en,fr\nvalve,vanne\n"


def test_the_documented_example():
    banks = [str(SAMPLE / "aide-memoire.docx"), SAMPLE / "client.xlsx"]
    result = termqa.check(SAMPLE / "debate.xlf", terms=banks)
    first = result.findings[0]
    assert isinstance(first, termqa.Finding) and first.is_alarm
    assert (result.summary.alarms, first.segment, first.kind) == (20, "4", "forbidden")


def test_bad_input_raises_unless_told_to_keep_going(write):
    files = [write("job.csv", "en,fr\nA valve,Un robinet\n"), "nowhere.csv"]
    with pytest.raises(termqa.InputError, match="no such file"):
        termqa.check(files, write("bank.csv", BANK))
    result = termqa.check(files, write("bank.csv", BANK), keep_going=True)
    assert (result.summary.alarms, len(result.unchecked)) == (1, 1)


def test_a_lines_own_terms_apply_to_it_alone(write):
    terms = [
        [["valve", "vanne"]],
        [["valve", "robinet"]],
        [["valve", "vanne"], ["valve", "robinet"]],
        [],
    ]
    lines = [json.dumps({"source": "A valve", "target": "Un robinet", "terms": t}) for t in terms]
    result = termqa.check(write("job.jsonl", "\n".join(lines)), source_lang="en", target_lang="fr")
    assert [(finding.segment, finding.kind) for finding in result.findings] == [("1", "missing")]


def test_an_option_adds_a_region_to_the_files_language(write):
    files = (
        write("job.csv", "en,fr\nEmail,Un mail\n"),
        write("b.csv", "en,fr,fr-CA\nemail,mail,courriel"),
    )
    assert termqa.check(*files).findings == []
    assert termqa.check(*files, target_lang="fr-CA").findings[0].expected == ("courriel",)


def test_a_file_that_fails_halfway_adds_nothing(write):
    files = [
        write("bad.csv", "en,fr\nA valve,Un robinet\na,b,c\n"),
        write("good.csv", "en,fr\na,b\n"),
    ]
    result = termqa.check(files, write("bank.csv", BANK), keep_going=True)
    assert (result.summary.segments, result.findings) == (1, [])


def test_one_bank_serves_files_in_several_languages(write):
    files = [write("fr.csv", "en,fr\nValve,Robinet\n"), write("es.csv", "en,es\nValve,Grifo\n")]
    result = termqa.check(files, write("bank.csv", "en,es,fr\nvalve,válvula,vanne\n"))
    assert [finding.expected for finding in result.findings] == [("vanne",), ("válvula",)]


@pytest.mark.parametrize(
    ("content", "bank", "warning"),
    [
        ("en,fr\nA valve,\n", BANK, "no segment has a translation"),
        ("en,fr\nA tap,Un robinet\n", BANK, "no term occurs in the source"),
        ("en,fr\nA valve,Une vanne\n", BANK + "%s,%d\n", "such as “%s”, can never be found"),
        ("fr,en\nUne vanne,A valve\n", BANK, "checked from fr to en"),
        (
            "en,zu\nWater,Amanzi\n",
            "water,amanzi\n",
            "No dictionary for zu: termqa falls back to exact",
        ),
        (
            "en,ta\nWater,நீர்\n",
            "water,நீர்\n",
            "No dictionary for ta: termqa falls back to word stems",
        ),
    ],
)
def test_a_pass_that_may_mislead_comes_with_a_warning(write, content, bank, warning):
    [given] = termqa.check(write("job.csv", content), write("bank.csv", bank)).warnings
    assert warning in given


@pytest.fixture
def check_tangled_job(write, monkeypatch):
    """Random sentences over terms that nest, overlap, share renderings and are banned."""
    bank = """en,fr,status,note
        pump,pompe
        fuel pump,pompe à carburant
        pump housing,carter de pompe
        fuel,carburant
        fuels,combustibles
        housing,carter
        housings,carters
        casing,carter
        switch off,couper
        Red Cross,Croix-Rouge
        car,voiture
        car,automobile
        valve,vanne
        valve,valve,forbidden
        ,engin,forbidden
        Turbo,,keep
        ,pompe,,Mind the gender
        fuel pump housing,,,Try to vary
        hose,tuyau,,Only for water"""
    pairs = [line.strip().split(",")[:2] for line in bank.splitlines()[1:]]
    pairs += [["pumps", "pompes"], ["switch it off", "coupez"], ["and", "croix-rouge"], [".", "à"]]
    chance = random.Random(0)
    rows = [["en", "fr"]]
    for _ in range(3000):
        chosen = chance.choices(pairs, k=chance.randint(1, 4))
        rows.append([" ".join(p[side] for p in chosen if chance.random() < 0.9) for side in (0, 1)])
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 5000)
    return partial(termqa.check, write("job.csv", rows), write("bank.csv", bank))


def test_triage_changes_nothing(check_tangled_job, monkeypatch):
    result = check_tangled_job()
    assert len({finding.kind for finding in result.findings}) >= 7
    monkeypatch.setattr(triage.Triage, "doubtful", lambda _, s, t, texts: range(len(texts)))
    every_row = lambda _, wanted, found, common: sorted(set(found.text.tolist()))  # noqa: E731
    monkeypatch.setattr(triage.Triage, "unasked", every_row)
    assert check_tangled_job().findings == result.findings


def test_forgetting_words_changes_nothing(check_tangled_job, monkeypatch):
    result = check_tangled_job()
    monkeypatch.setattr(vocabulary, "_REMEMBERED_PIECES", 5)
    assert check_tangled_job() == result


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_processes_change_nothing(check_tangled_job, monkeypatch, method):
    class PatientPool(ProcessPoolExecutor):
        """Waits for each answer, or so small a job would be done before a worker has started."""

        def submit(self, *call):
            (future := super().submit(*call)).result()
            return future

    pool = partial(PatientPool, mp_context=multiprocessing.get_context(method))
    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", pool)
    assert check_tangled_job(processes=2) == check_tangled_job()


def test_progress_is_reported(check_tangled_job):
    steps = []
    segments = check_tangled_job(progress=steps.append).summary.segments
    assert len(steps) > 5 and steps[-2].endswith(f"{segments:,} segments")
