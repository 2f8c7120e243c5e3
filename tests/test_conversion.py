"""A model is converted without torch, and comes out as CTranslate2's own converter makes it."""

import json
import os
import pickle
import shutil
import subprocess
import sys
import zipfile

import pytest

from conftest import ROOT
from termqa.suggesting import extras
from termqa_models.catalogue import choose
from termqa_models.conversion import weight_files
from termqa_models.errors import ModelError

RELEASED = ROOT / "tests" / "released"

pytestmark = pytest.mark.skipif(not extras.is_installed("retranslate"), reason="no extra")


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


@pytest.fixture
def base(tmp_path):
    return shutil.copytree(RELEASED / "model-base", tmp_path / "base")


def converted(folder, out):
    choose(str(folder), "en", "fr").convert(out, print)
    return out


def test_a_released_adapter_gives_what_torch_made_of_it(base, tmp_path):
    from termqa_models.conversion.process import export
    from termqa_models.engine import Engine, Source
    from termqa_models.schemes import Constraint

    info = choose(str(RELEASED / "model"), "en", "fr").info
    export(base, RELEASED / "model" / info.weights, info.grammar_tokens, tmp_path / "out")
    shutil.copytree(RELEASED / "model" / "ctranslate2" / "subwords", tmp_path / "out" / "subwords")
    source = Source("Clean the pumps?", [Constraint(10, 15, "pompe", grammar=("<+pl>",))])
    [old], [new] = (
        Engine(folder, info, print).translations([source])
        for folder in (RELEASED / "model" / "ctranslate2", tmp_path / "out")
    )
    assert old and [draft.text for draft in new] == [draft.text for draft in old]
    assert new[0].log_probability == pytest.approx(old[0].log_probability, abs=0.01)


@pytest.mark.parametrize("kind", ["marian", "relu", "gated-gelu"])
def test_the_model_is_that_of_ctranslate2s_converter(kind, base, torch, tmp_path):
    import transformers
    from ctranslate2.converters import TransformersConverter

    torch.manual_seed(1)
    if kind == "marian":
        model = transformers.MarianMTModel.from_pretrained(base, dtype=torch.float32)
        model.final_logits_bias.normal_()
    else:
        from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

        shutil.rmtree(base)
        base.mkdir()
        SentencePieceTrainer.train(
            sentence_iterator=iter(["Clean the pumps."] * 9), model_prefix=str(base / "spiece"),
            hard_vocab_limit=False, pad_id=0, eos_id=1, unk_id=2, bos_id=-1, minloglevel=2,
        )  # fmt: skip
        pieces = SentencePieceProcessor(model_file=str(base / "spiece.model"))
        vocabulary = [(pieces.id_to_piece(n), pieces.get_score(n)) for n in range(len(pieces))]
        transformers.T5Tokenizer(vocabulary).save_pretrained(base)
        config = transformers.T5Config(
            vocab_size=128, d_model=16, d_kv=8, d_ff=32, num_layers=2, num_decoder_layers=1,
            num_heads=2, feed_forward_proj=kind, tie_word_embeddings=kind == "relu",
            decoder_start_token_id=0,
            task_specific_params={"translation_en_to_fr": {"prefix": "e"}},
        )  # fmt: skip
        model = transformers.T5ForConditionalGeneration(config)
    model.save_pretrained(base)
    TransformersConverter(str(base)).convert(str(tmp_path / "theirs"), quantization="int8")
    ours = converted(base, tmp_path / "ours")
    for name in ("model.bin", "shared_vocabulary.json"):
        assert (ours / name).read_bytes() == (tmp_path / "theirs" / name).read_bytes()


@pytest.mark.parametrize("is_zip", [True, False])
def test_pytorchs_files_give_the_same_model(is_zip, base, torch, tmp_path):
    import transformers

    expected = (converted(base, tmp_path / "safe") / "model.bin").read_bytes()
    weights = transformers.MarianMTModel.from_pretrained(base).state_dict()
    (base / "model.safetensors").unlink()
    torch.save(weights, base / "pytorch_model.bin", _use_new_zipfile_serialization=is_zip)
    assert (converted(base, tmp_path / "pickled") / "model.bin").read_bytes() == expected


@pytest.mark.parametrize("is_zip", [True, False])
def test_views_parameters_and_bfloat16_are_read(is_zip, torch, tmp_path):
    table = torch.arange(12.0).reshape(3, 4)
    weights = {"a": table.T, "b": table[1:, 2], "c": torch.nn.Parameter(table.bfloat16())}
    torch.save(weights, tmp_path / "w.bin", _use_new_zipfile_serialization=is_zip)
    read = weight_files.read(tmp_path / "w.bin")
    assert {n: w.tolist() for n, w in read.items()} == {n: w.tolist() for n, w in weights.items()}


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


@pytest.mark.parametrize("is_zip", [True, False])
def test_a_file_with_code_is_refused_and_not_run(is_zip, base, tmp_path):
    (base / "model.safetensors").unlink()
    path, trap = base / "pytorch_model.bin", pickle.dumps({"a": Trap(tmp_path / "ran")})
    path.write_bytes(trap)
    if is_zip:
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("archive/data.pkl", trap)
    with pytest.raises(ModelError, match="holds code"):
        converted(base, tmp_path / "out")
    assert not (tmp_path / "ran").exists() and not (tmp_path / "out").exists()


def test_damaged_and_unfitting_weights_are_named(base, tmp_path):
    config = json.loads((base / "config.json").read_bytes())
    (base / "config.json").write_text(json.dumps(config | {"encoder_layers": 2}))
    with pytest.raises(ModelError, match="do not fit"):
        converted(base, tmp_path / "out")
    os.truncate(base / "model.safetensors", 9000)
    with pytest.raises(ModelError, match=r"model\.safetensors.*damaged"):
        converted(base, tmp_path / "out")


def test_a_suggestion_loads_no_torch(base, write):
    job = write("job.csv", [["en", "fr"], ["Clean the pumps.", "Nettoyez les roues."]])
    bank = write("bank.csv", [["en", "fr"], ["pump", "pompe"]])
    script = """import sys, termqa
assert termqa.retranslate(*sys.argv[1:3], model=sys.argv[3])
assert not {"torch", "transformers", "peft"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script, job, bank, base], check=True)
