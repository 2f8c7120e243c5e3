"""From annotation through training to a verified suggestion, on real models."""

import json
import random
from itertools import product

import pytest

import termqa
from conftest import run
from termqa.suggesting import extras

NOUNS = {
    "pump": "pompe",
    "valve": "soupape",
    "engine": "moteur",
    "wheel": "roue",
    "door": "porte",
    "seat": "siège",
    "window": "fenêtre",
    "mirror": "miroir",
    "brake": "frein",
    "lamp": "lampe",
}
VERBS = {"Check": "Vérifiez", "Clean": "Nettoyez", "Replace": "Remplacez", "Remove": "Retirez"}
ENDS = {".": ".", " now.": " maintenant.", " again.": " encore.", " today.": " aujourd'hui."}
PAIRS = [
    (f"{verb} each {noun}{end}", f"{VERBS[verb]} chaque {NOUNS[noun]}{ENDS[end]}")
    for verb, noun, end in product(VERBS, NOUNS, ENDS)
]

needs_models = pytest.mark.skipif(not extras.is_installed("train"), reason="no train extra")


@pytest.fixture
def data(write, tmp_path):
    corpus = write("corpus.csv", [["en", "fr"], *PAIRS])
    bank = write("nouns.csv", [["en", "fr"], *NOUNS.items()])
    assert not run(
        "model", "annotate", corpus, "--terms", bank, "--out", tmp_path / "data"
    ).returncode
    return tmp_path / "data"


def preview(write, languages, term, source, *options):
    job = write("job.jsonl", json.dumps({"source": source, "target": "", "terms": [term]}))
    tags = ["--source-lang", languages[:2], "--target-lang", languages[3:]]
    return run("model", "annotate", job, "--preview", *tags, *options).stdout.strip()


@pytest.mark.parametrize(
    ("scheme", "annotated"),
    [
        ("morph-masking", "<C>￨E soupape￨B de￨I sûreté￨I <+pl>￨E leak.￨0"),
        ("copy-and-inflect", "Safety￨1 valves￨1 soupape￨2 de￨2 sûreté￨2 leak.￨0"),
        ("replace", "soupape￨B de￨I sûreté￨I leak.￨0"),
    ],
)
def test_the_schemes(write, scheme, annotated):
    term = ["safety valve", "soupape de sûreté"]
    assert preview(write, "en-fr", term, "Safety valves leak.", "--scheme", scheme) == annotated


@pytest.mark.parametrize(
    ("term", "source", "annotated"),
    [
        ("pump", "PUMPS", "<U>￨E x￨B <+pl>￨E"),
        ("mouse", "mice", "x￨B <+pl>￨E"),
        ("fast", "faster", "x￨B <comp>￨E"),
        ("fast", "fastest", "x￨B <sup>￨E"),
        ("gas", "gas", "x￨B"),
        ("filter", "filter", "x￨B"),
        ("point of order", "points of order", "x￨B <+pl>￨E"),
    ],
)
def test_english_grammar_tokens(write, term, source, annotated):
    assert preview(write, "en-de", [term, "x"], source) == annotated


def test_a_dictionary_is_mined_and_a_tenth_held_out(write, tmp_path):
    chance = random.Random(1)
    nouns = (chance.sample(sorted(NOUNS), 2) for _ in range(90))
    rows = [(f"The {a} and the {b}.", f"Le {NOUNS[a]} et le {NOUNS[b]}.") for a, b in nouns]
    run("model", "annotate", write("corpus.csv", [["en", "fr"], *rows]), "--out", tmp_path / "data")
    mined = (tmp_path / "data" / "dictionary.tsv").read_text("utf-8").splitlines()[1:]
    assert len(set(mined) & {f"{a}\t{b}" for a, b in NOUNS.items()}) >= 9

    def terms(split):
        lines = (tmp_path / "data" / f"{split}.jsonl").read_text("utf-8").splitlines()
        return {term for line in lines for term, _ in json.loads(line).get("terms", ())}

    assert terms("train") and terms("train").isdisjoint(terms("test"))


def test_annotate_leaves_another_folder_alone(write, tmp_path):
    done = run("model", "annotate", write("job.csv", [["en", "fr"], *PAIRS]), "--out", tmp_path)
    assert done.returncode == 2 and "not training data" in done.stderr


def test_without_the_extra_the_message_has_the_command(write, monkeypatch):
    monkeypatch.setattr(extras, "is_installed", lambda extra: False)
    job = write("job.csv", [["en", "fr"], ["The pump.", "Le moteur."]])
    with pytest.raises(termqa.InputError, match=r"Run .* install .*\[retranslate\]"):
        termqa.retranslate(job, write("bank.csv", [["en", "fr"], ["pump", "pompe"]]))


@pytest.fixture
def t5_small():
    from termqa_models.downloads import fetched
    from termqa_models.errors import ModelError

    try:
        return fetched("google-t5/t5-small", print)
    except ModelError:
        pytest.skip("Hugging Face cannot be reached")


@needs_models
def test_from_annotation_to_a_verified_suggestion(data, t5_small, write, tmp_path):
    model = tmp_path / "model"
    options = ["--base", t5_small, "--steps", 4, "--batch", 4, "--every", 2]
    assert run("model", "train", data, "--out", model, *options).returncode == 0
    rows = [
        ["Press <1>Start</1> and check the 12 valves in {0}.", "Appuyez sur <1>Start</1> et vérifiez les 12 vannes dans {0}."],
        ["The heart of Muñoz is in 東京. " + "The weather is good today. " * 30 + "Thanks to Paul.", ""],
    ]  # fmt: skip
    job = write("job.csv", [["en", "fr"], *rows])
    bank = write("bank.csv", [["en", "fr"], ["valve", "soupape"], ["heart", "cœur"]])
    before = job.read_bytes()
    first, long = termqa.retranslate(job, bank, model=model, everything=True)
    assert first.repair == rows[0][1].replace("vannes", "soupapes")
    assert all(text in first.retranslation for text in ("<1>", "</1>", "12", "{0}", "soupape"))
    assert all(text in long.retranslation for text in ("cœur", "Muñoz", "東京", "Paul"))
    assert long.retranslation.count("aujourd'hui") == 30 and long.repair is None
    assert job.read_bytes() == before
    report = termqa.report(job, bank, suggest=True, model=model)
    assert report.findings["Suggested repair"][0] == first.repair


@pytest.fixture
def marian(tmp_path):
    """A tiny model in the layout of Helsinki-NLP's, with random weights."""
    import torch
    from sentencepiece import SentencePieceProcessor, SentencePieceTrainer
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    folder = tmp_path / "marian"
    folder.mkdir()
    texts = [text for pair in PAIRS for text in pair]
    with (folder / "source.spm").open("wb") as file:
        SentencePieceTrainer.train(
            sentence_iterator=iter(texts), model_writer=file, model_type="bpe", vocab_size=250,
            hard_vocab_limit=False, character_coverage=1, minloglevel=2,
        )  # fmt: skip
    (folder / "target.spm").write_bytes((folder / "source.spm").read_bytes())
    pieces = SentencePieceProcessor(model_file=str(folder / "source.spm"))
    words = ["</s>", "<unk>", *map(pieces.id_to_piece, range(3, len(pieces))), "<pad>"]
    (folder / "vocab.json").write_text(json.dumps({word: n for n, word in enumerate(words)}))
    files = (str(folder / name) for name in ("source.spm", "target.spm", "vocab.json"))
    MarianTokenizer(*files).save_pretrained(folder)
    config = MarianConfig(
        vocab_size=len(words), d_model=64, encoder_layers=1, decoder_layers=1, dropout=0,
        encoder_attention_heads=4, decoder_attention_heads=4, encoder_ffn_dim=64, decoder_ffn_dim=64,
        pad_token_id=len(words) - 1, decoder_start_token_id=len(words) - 1, eos_token_id=0,
        scale_embedding=True, activation_function="swish", max_position_embeddings=512,
        init_std=0.1,
    )  # fmt: skip
    torch.manual_seed(1)
    MarianMTModel(config).save_pretrained(folder)
    return folder


@pytest.fixture
def faulty(write, monkeypatch, tmp_path):
    monkeypatch.setenv("TERMQA_CACHE", str(tmp_path / "cache"))
    job = write(
        "job.csv", [["en", "fr"], ["Clean each pump now.", "Nettoyez chaque roue maintenant."]]
    )
    return job, write("bank.csv", [["en", "fr"], ["pump", "pompe"]])


def training(data, out, marian, steps=300):
    from termqa_models.training import Recipe, Training

    said = []
    return Training(
        data, out, Recipe(str(marian), steps, 16, 3e-3, 0, 1, 100, 1), said.append
    ), said


@needs_models
def test_marian_is_trained_resumed_and_measured(data, marian, faulty, tmp_path, monkeypatch):
    from termqa_models import training as module
    from termqa_models.errors import ModelError

    whole, broken = tmp_path / "whole", tmp_path / "broken"
    training(data, whole, marian)[0].run()
    interrupted, _ = training(data, broken, marian)
    real = module.Training._checkpoint

    def checkpoint(self, standing, optimizer):
        if standing.step > 100:
            raise KeyboardInterrupt
        return real(self, standing, optimizer)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(module.Training, "_checkpoint", checkpoint)
        interrupted.run()
    resumed, said = training(data, broken, marian)
    resumed.run()
    assert said[0].startswith("Resuming after step 100")
    assert (broken / "adapter.safetensors").read_bytes() == (
        whole / "adapter.safetensors"
    ).read_bytes()
    with pytest.raises(ModelError, match="nor of a run with this data"):
        training(data, whole, marian, steps=5)[0].run()

    [offer] = termqa.retranslate(*faulty, model=whole)
    assert offer.retranslation == offer.repair == "Nettoyez chaque pompe maintenant."
    corpus, bank = tmp_path / "corpus.csv", tmp_path / "nouns.csv"
    done = run("model", "evaluate", corpus, "--terms", bank, "--model", whole, "--format", "json")
    constrained = json.loads(done.stdout)["systems"][1]
    assert constrained["overall"]["chrf"] > 80 and constrained["p_chrf"] is not None


@needs_models
def test_another_pair_gets_opus_mt_with_the_same_guarantees(marian, faulty, write, monkeypatch):
    from termqa_models import catalogue

    asked = []
    monkeypatch.setattr(catalogue, "fetched", lambda name, tell: asked.append(name) or marian)
    job = write("job.csv", [["en", "it"], ["Clean each pump now.", "Pulire ogni ruota ora."]])
    bank = write("bank.csv", [["en", "it"], ["pump", "pompa"]])
    for _ in range(2):
        [offer] = termqa.retranslate(job, bank)
        assert "pomp" in offer.repair
        assert "pomp" in offer.retranslation if offer.retranslation else offer.retranslation_reason
    assert asked == ["Helsinki-NLP/opus-mt-en-it"]
    # A damaged copy is converted anew.
    next(job.parent.glob("cache/models/*/model.bin")).write_bytes(b"cut")
    assert termqa.retranslate(job, bank)[0].repair and len(asked) == 2


@needs_models
def test_a_model_for_other_languages_is_refused(write):
    from termqa_models.catalogue import SHIPPED

    job = write("job.csv", [["en", "de"], ["The pump.", "Der Motor."]])
    bank = write("bank.csv", [["en", "de"], ["pump", "Pumpe"]])
    with pytest.raises(termqa.InputError, match="it translates en to fr"):
        termqa.retranslate(job, bank, model=SHIPPED / "en-fr")
