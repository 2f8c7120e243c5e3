"""Training data that teaches a model to copy, and a test set that it cannot have memorised."""

import random
from itertools import product

from conftest import run
from termqa.training.swapping import Places, Swapper
from termqa_models import folders
from termqa_models.schemes import Constraint, annotated, as_replaced

WORDS = ["canción", "estación", "región", "puerta", "carta", "libro", "camino"]


def swapped(lemma, target, *forms, seed=1):
    spans = [(target.index(form), target.index(form) + len(form)) for form in forms]
    term = Places([Constraint(0, 1, lemma)], spans)
    text, [constraint] = Swapper(WORDS, set(), random.Random(seed)).swapped(target, [term])
    return constraint.target, text


def test_a_swapped_term_keeps_its_inflection_and_capitals():
    target = "Versiones: una versión o VERSIONES."
    for seed in range(20):
        new, text = swapped("versión", target, "Versiones", "versión", "VERSIONES", seed=seed)
        plural = new.removesuffix("ón") + "ones"
        assert new != "versión" and text == f"{plural.capitalize()}: una {new} o {plural.upper()}."


def test_small_words_and_irregular_forms_stay():
    new, text = swapped("tarjeta de red", "Dos tarjetas de red.", "tarjetas de red")
    assert new.endswith("a de red") and text == f"Dos {new.replace(' ', 's ', 1)}."
    assert swapped("bueno", "El mejor.", "mejor") == ("bueno", "El mejor.")


def test_every_scheme_gives_a_baseline_the_same_text():
    terms = [Constraint(4, 10, "pompe", "<C>", ("<+pl>",))]
    schemes = "morph-masking", "copy-and-inflect", "replace"
    assert {as_replaced(annotated("Two Valves leak", terms, s)) for s in schemes} == {
        "Two pompe leak"
    }


def test_no_training_pair_has_a_held_out_term_on_either_side(write, tmp_path):
    stems = ["".join(letters) for letters in product("bdfgklmp", "aiou", "nrt")]
    terms = {f"{stem}vex": f"{stem}zume" for stem in stems}
    rows = [(f"Open the {a} {n}.", f"Ouvrez la {b} {n}.") for a, b in terms.items() for n in "123"]
    rows += [(f"Close the {a}.", "Fermez-la.") for a in terms]
    rows += [("Close it.", f"Fermez la {b}.") for b in terms.values()]
    corpus = write("corpus.csv", [["en", "fr"], *rows])
    bank, data = write("bank.csv", [["en", "fr"], *terms.items()]), tmp_path / "data"
    run("model", "annotate", corpus, "--terms", bank, "--bank-langs", "en,fr", "--out", data)

    held_out = {word for e in folders.read_examples(data, "test") for t in e.terms for word in t}
    assert len(held_out) >= 10
    for split in ("train", "swapped", "valid"):
        texts = [f"{e.source} {e.target}" for e in folders.read_examples(data, split)]
        assert texts and held_out.isdisjoint(w.strip(".") for t in texts for w in t.split())
    pairs = folders.read_examples(data, "swapped")
    asked = [next(text for text, factor in e.annotated if factor == "B") for e in pairs]
    assert all(f"la {word} " in pair.target for word, pair in zip(asked, pairs, strict=True))
    assert len(set(asked)) > 2 * len(terms)
