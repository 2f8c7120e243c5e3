"""The route through OpenNMT-py. The whole of it runs if TERMQA_OPENNMT names its environment."""

import argparse
import json
import os

import pytest

import termqa
from conftest import run
from test_models import NOUNS, PAIRS

torch = pytest.importorskip("torch")

from termqa_models.errors import ModelError  # noqa: E402
from termqa_models.folders import DataInfo, Example  # noqa: E402
from termqa_models.opennmt import checkpoints, preparation  # noqa: E402
from termqa_models.schemes import Constraint, annotated  # noqa: E402
from termqa_models.subwords import CAPITAL, Subwords  # noqa: E402

WORDS = "encoder.embeddings.make_embedding.emb_luts.0.weight"
TINY = """
src_vocab_size = 200
enc_layers = 1
dec_layers = 1
heads = 4
hidden_size = 64
word_vec_size = 64
transformer_ff = 64
dropout = [0.0]
batch_size = 200
accum_count = [1]
learning_rate = 0.4
warmup_steps = 50
bucket_size = 500
"""


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_a_checkpoint_with_code_is_refused_and_not_run(tmp_path):
    torch.save({"opt": Trap(tmp_path / "ran")}, tmp_path / "model.pt")
    with pytest.raises(ModelError, match="holds code"):
        checkpoints.load(tmp_path / "model.pt")
    assert not (tmp_path / "ran").exists()


def checkpoint(words, **options):
    return {
        "vocab": {"src": list("abcde"), "tgt": list("abcde")},
        "opt": argparse.Namespace(**options),
        "model": {WORDS: words},
        "generator": {"weight": words, "bias": torch.zeros(5)},
    }


def test_tied_embeddings_stay_tied_and_no_grammar_token_is_written(tmp_path):
    old = checkpoint(torch.randn(5, 8), share_embeddings=True)
    new = checkpoints.with_factors(old, ["<+pl>"], tmp_path)
    assert new["opt"].share_embeddings and new["vocab"]["src"] == new["vocab"]["tgt"]
    assert new["generator"]["weight"].equal(new["model"][WORDS])
    assert new["generator"]["bias"].softmax(0)[5] < 1e-30


def test_a_capital_is_a_subword_of_its_own(tmp_path):
    examples = [Example(*pair) for pair in PAIRS]
    model = preparation.learned_subwords(examples, DataInfo("en", "fr", "replace"), 70, moses=False)
    preparation.write_subwords(tmp_path, model, moses=False)
    subwords = Subwords(tmp_path, "en", "fr")
    assert sorted(subwords.target("Pompe")) == sorted([CAPITAL, *subwords.target("pompe")])
    text = "Nettoyez la POMPE (Roue), l'Île, iPod, İzmir et A."
    assert subwords.text(subwords.target(text)) == text


def test_factors_change_nothing_for_plain_text(tmp_path):
    words = torch.randn(5, 8)
    old = checkpoint(words, share_embeddings=False)
    new = checkpoints.with_factors(old, ["<+pl>"], tmp_path)
    factors = new["model"][WORDS.replace("luts.0", "luts.1")]
    assert new["vocab"]["src"][5:] == ["<+pl>"] and new["model"][WORDS][:5].equal(words)
    assert not factors[new["vocab"]["src_feats"][0].index("0")].any() and factors[-1].any()


def test_each_subword_has_the_factor_of_its_word(tmp_path):
    examples = [Example(*pair) for pair in PAIRS]
    model = preparation.learned_subwords(examples, DataInfo("en", "fr", "replace"), 70, moses=True)
    preparation.write_subwords(tmp_path, model, moses=True)
    constraint = Constraint(6, 12, "soupape de frein", grammar=("<+pl>",))
    example = Example(
        "", "Nettoyez.", annotated=annotated("Clean valves.", [constraint], "morph-masking")
    )
    subwords = Subwords(tmp_path, "en", "fr")
    [(source, target)] = preparation.corpus_lines([example], subwords, True, True)
    joined = dict.fromkeys("0BIE", "")
    for token, factor in (word.split("￨") for word in source.split()):
        joined[factor] += token
    assert joined == {"0": "▁<cap>clean▁.", "B": "▁soupape", "I": "▁de▁frein", "E": "<+pl>"}
    assert target.replace(" ", "") == "<cap>▁nettoyez▁."


def test_without_its_environment_the_message_has_the_command(tmp_path):
    options = ["--trainer", "opennmt", "--out", tmp_path / "model"]
    done = run("model", "train", tmp_path, *options, TERMQA_OPENNMT=str(tmp_path / "none"))
    assert done.returncode == 2 and "termqa model setup-opennmt" in done.stderr


@pytest.mark.skipif("TERMQA_OPENNMT" not in os.environ, reason="OpenNMT-py is not set up")
def test_from_scratch_to_a_verified_suggestion(write, tmp_path):
    corpus = write("corpus.csv", [["en", "fr"], *PAIRS])
    bank = write("nouns.csv", [["en", "fr"], *NOUNS.items()])
    data, baseline, tuned = (tmp_path / name for name in ("data", "baseline", "tuned"))
    run("model", "annotate", corpus, "--terms", bank, "--out", data)
    options = ["--trainer", "opennmt", "--config", write("tiny.toml", TINY), "--every", 100]
    assert not run("model", "train", data, *options, "--steps", 300, "--out", baseline).returncode
    # As a user's own checkpoint would be given.
    base = ["--base", baseline / "model.pt", "--subwords", baseline / "subwords" / "spiece.model"]
    tuning = ["model", "train", data, *options, "--steps", 300, *base, "--out", tuned]
    assert not run(*tuning).returncode
    (tuned / "opennmt" / "model_step_300.pt").write_bytes(b"cut short")
    done = run(*tuning)
    assert not done.returncode and "Resuming from model_step_200.pt" in done.stderr

    job = write(
        "job.csv", [["en", "fr"], ["Clean each lamp now.", "Nettoyez chaque lampe maintenant."]]
    )
    [offer] = termqa.retranslate(
        job, write("bank.csv", [["en", "fr"], ["lamp", "roue"]]), model=tuned
    )
    assert offer.retranslation == offer.repair == "Nettoyez chaque roue maintenant."
    done = run("model", "evaluate", corpus, "--terms", bank, "--model", tuned, "--format", "json")
    assert json.loads(done.stdout)["systems"][1]["overall"]["chrf"] > 80
