"""Folders that termqa 0.1.0 wrote stay usable. Never write them again with later code.

`model` is a LoRA adapter, trained on the made-up sentences of `training-data`. Its base,
`model-base`, is a tiny Marian model that is on no hub.
"""

import shutil

import msgspec
import pytest

import termqa
from conftest import ROOT
from termqa_models import catalogue, folders
from test_models import needs_models

RELEASED = ROOT / "tests" / "released"
DATA = RELEASED / "training-data"


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(RELEASED / "model", tmp_path / "model")


def assert_it_translates(model, write):
    job = write("job.csv", [["en", "fr"], ["Clean the pumps.", "Nettoyez les roues."]])
    bank = write("bank.csv", [["en", "fr"], ["pump", "pompe"]])
    [offer] = termqa.retranslate(job, bank, model=model)
    assert offer.retranslation == offer.repair == "Nettoyez les pompes."


def test_training_data_is_read_whole():
    info = folders.read_info(DATA / folders.DATA, folders.DataInfo)
    assert (info.source_lang, info.target_lang, info.scheme) == ("en", "fr", "morph-masking")
    for split, count in (("train", 65), ("valid", 7), ("test", 0)):
        examples = folders.read_examples(DATA, split)
        assert len(examples) == count
        written = (DATA / f"{split}.jsonl").read_bytes()
        assert msgspec.json.Encoder().encode_lines(examples) == written


@needs_models
def test_a_model_translates_with_its_converted_copy(model, write, monkeypatch):
    monkeypatch.setattr(catalogue, "fetched", lambda *_: pytest.fail("the base was asked for"))
    assert_it_translates(model, write)


@needs_models
def test_a_run_resumes_and_its_adapter_converts_again(model, write, monkeypatch):
    from termqa_models import training

    for module in (catalogue, training):
        monkeypatch.setattr(module, "fetched", lambda *_: RELEASED / "model-base")
    shutil.rmtree(model / catalogue.EXPORT)
    recipe, said = training.Recipe("made-up/tiny-marian", 100, 16, 1e-3, 2, 2, 100, 1), []
    training.Training(DATA, model, recipe, said.append).run()
    assert said[0].startswith("Resuming after step 100")
    assert_it_translates(model, write)
