"""Which of a model's drafts is offered, and where the model runs."""

import math
from types import SimpleNamespace

import pytest

from conftest import ROOT
from termqa.banks.concepts import merge
from termqa.banks.readings import Reading
from termqa.checks.checker import Checker
from termqa.suggesting.grammar import TargetGrammar
from termqa.suggesting.repairs import Repairer
from termqa.suggesting.rewording.substitution import reworded
from termqa.suggesting.tasks import task_for
from termqa.suggesting.vetting import Vetter
from termqa.words.morphology import morphology
from termqa_importers.records import Languages, Segment
from termqa_models.catalogue import EXPORT, choose
from termqa_models.consensus import by_consensus
from termqa_models.schemes import Constraint
from termqa_models.tasks import Draft, Task


def test_a_sure_model_is_not_outvoted_but_an_unsure_one_is():
    best, others = "Nettoyez la pompe.", [f"Retirez chaque roue {n}." for n in range(5)]
    assert by_consensus([[Draft(best, -0.1), *(Draft(text, -6) for text in others)]])[0] == best
    assert by_consensus([[Draft(best, -5.9), *(Draft(text, -6) for text in others)]])[0] in others


def offered(source, *drafts, is_forced=True, terms=None, tag="fr", forced=(), prefers=None):
    terms = terms or {"pump": "pompe", "screen": "écran", "heart": "cœur"}
    readings = [Reading("", (one,), (other,)) for one, other in terms.items()]
    checker = Checker(merge(readings, morphology("en")), Languages("en", tag))
    segment = Segment("1", source, "")
    model = SimpleNamespace(forced=lambda _: list(forced), prefers=prefers or (lambda *_: True))
    vetter = Vetter(Repairer(checker, []), is_forced, model)
    return vetter.best(segment, task_for(segment, checker), list(drafts))


def test_the_words_around_a_term_are_made_to_agree():
    new = offered("The pump is open near the screen.", "Le pompe est ouvert près de le écran.")
    assert new.text == "La pompe est ouverte près de l'écran."
    assert offered("Two pumps.", "Deux pompes.").text == "Deux pompes."
    assert offered("The heart.", "Le coeur.").text == "Le cœur."
    assert offered("THE PUMP", "LA POMPE").text == "LA POMPE"


@pytest.mark.parametrize(
    ("tag", "term", "wrong", "right"),
    [
        ("de", "Lenkrad", "Der Lenkrad ist fest.", "Das Lenkrad ist fest."),
        ("de", "Pumpe", "Mit einem neuen Pumpe", "Mit einer neuen Pumpe"),
        ("de", "Kühlmittelpumpe", "Mit dem Kühlmittelpumpe", "Mit der Kühlmittelpumpe"),
        ("de", "Pumpe", "Mit dem Kühlmittelpumpe", "Mit der Kühlmittelpumpe"),
        ("de", "Astronaut", "Eine Astronaut kam.", "Ein Astronaut kam."),
        ("fr", "comité", "Il passe à la comité.", "Il passe au comité."),
        ("fr", "demande", "Il a lu le demande.", "Il a lu la demande."),
    ],
)
def test_a_wrong_gender_is_mended(tag, term, wrong, right):
    assert offered("The thing.", wrong, terms={"thing": term}, tag=tag).text == right


@pytest.mark.parametrize(
    ("tag", "term", "text"),
    [
        ("de", "Seite", "Auf der einen Seite"),
        ("de", "Ort", "Ein weiterer nahe gelegener Ort ist Bonn."),
        ("de", "Astronaut", "Er war ein Astronaut."),
        ("de", "Jahr", "Der Senat genehmigte letztes Jahr ein Paket."),
        ("de", "Ansicht", "Er will anderen unbewiesene Ansichten aufzwingen."),
        ("de", "Energie", "Ein Gerät, das Energie spart."),
        ("de", "Energie", "Ein Rohr, durch das Energie fließt."),
        ("de", "Energie", "Ein Energie sparendes Gerät."),
        ("de", "Energie", "Das Energie Label fehlt."),
        ("de", "Wagen", "Die Wagen werden geprüft."),
        ("de", "Gebäude", "Die Gebäude, die dort stehen."),
        ("de", "Energie", "Das „Energie“-Label fehlt."),
        ("de", "Laden", "Das Laden eines Dokuments dauert."),
        ("de", "Filter", "Das Filter ist neu."),
        ("fr", "ministre", "La nouvelle ministre est arrivée."),
        ("fr", "pire", "La pire catastrophe, oui, la pire."),
        ("fr", "mode", "La mode change."),
        ("fr", "demande", "Le client le demande."),
        ("es", "capital", "El capital y la capital."),
    ],
)
def test_what_is_right_under_some_reading_is_left_alone(tag, term, text):
    assert offered("The thing.", text, terms={"thing": term}, tag=tag).text == text


@pytest.mark.parametrize(
    ("term", "plural"),
    [("Getriebe", "Getriebe"), ("Rahmen", "Rahmen"), ("Verfahren", "Verfahren"), ("Ofen", "Öfen")],
)
def test_a_term_that_is_put_in_has_its_plural(term, plural):
    new = offered("Check the pumps.", "Prüfen Sie die Pumpen.", terms={"pump": term}, tag="de")
    assert new.text == f"Prüfen Sie die {plural}."


@pytest.mark.parametrize("verb", ["est derrière", "contrôle"])
def test_an_adjective_before_a_verb_that_is_also_a_noun_agrees_with_the_term(verb):
    text = f"Le robinet principal {verb} le réservoir."
    step = reworded(text, (3, 10), "vanne", "fr")
    assert step.applied(text) == f"La vanne principale {verb} le réservoir."
    assert not step.doubt or verb == "contrôle"


def test_a_mend_needs_the_models_consent_but_the_banks_spelling_does_not():
    asked = []

    def refuses(source, new, old, times):
        asked.append((source, new, old))
        return False

    new = offered("The pump and the heart.", "Le pompe et le coeur.", prefers=refuses)
    assert new.text == "Le pompe et le cœur."
    assert asked == [("The pump and the heart.", "La pompe et le coeur.", "Le pompe et le coeur.")]


def test_a_draft_must_pass_the_number_and_tag_checks():
    source, right = "Run the <b>pump</b> at 12 V.", "Utilisez la <b>pompe</b> à 12 V."
    wrong = [right.replace("12 V", "12 kg"), right.replace("</b>", "")]
    assert offered(source, *wrong, right).text == right
    refused = offered(source, *wrong)
    assert refused.text is None and "12" in refused.reason


def test_a_number_may_be_written_as_the_target_does():
    keeps = TargetGrammar(Languages("en", "fr")).keeps_numbers
    assert keeps("It is 1:30 p.m.", "Il est 13 h 30.")
    assert not keeps("It is 1:30 p.m.", "Il est 14 h 30.") and not keeps("Add 25.", "Ajoutez.")


def test_a_missing_term_is_put_in_only_if_that_is_asked_for():
    assert offered("Open the pump.", "Ouvrez le moteur.").text == "Ouvrez la pompe."
    assert offered("Open the pump.", "Ouvrez le moteur.", is_forced=False).text is None


def test_the_model_chooses_between_a_repair_and_being_made_to_write_the_term():
    source, terms = "It is the worst disaster.", {"worst": "pire"}
    draft, forced = "C'est la plus grande catastrophe.", "C'est la pire catastrophe."
    new = offered(source, draft, terms=terms, forced=[forced])
    assert new.text == forced and "left out a term" in new.doubt
    guess = offered(source, draft, terms=terms, forced=["Pire ça."], prefers=lambda *_: False)
    assert "pire" in guess.text and "catastrophe" in guess.text
    assert offered(source, forced, terms=terms).doubt == ""


def test_a_verb_is_not_given_the_term_for_its_noun():
    source = "It is a bad experience if you have experienced a crash."
    right = "Es ist eine schlechte Erfahrung, wenn Sie einen Absturz erlebt haben."
    assert offered(source, right, terms={"experience": "Erfahrung"}, tag="de").text == right
    terms = {"experience": "Erfahrung", "crash": "Unfall"}
    assert offered(source, right, terms=terms, tag="de").text == right.replace("Absturz", "Unfall")


def scripted(source, translate, target="", tag="fr"):
    """The outcome with a model that writes what `translate` does, and takes words for subwords."""
    pytest.importorskip("ctranslate2")
    from termqa_models.retranslation import Retranslator

    def translations(sources, beam, may_lack_letters):
        texts = (translate(one.text, may_lack_letters) for one in sources)
        return [[Draft(text)] if text else [] for text in texts]

    subwords = SimpleNamespace(can_read=lambda _: True, can_write=lambda _: True, target=str.split)
    engine = SimpleNamespace(
        subwords=subwords, translations=translations, length=lambda text: len(text.split())
    )
    retranslator = Retranslator(engine, TargetGrammar(Languages("en", tag)))
    return next(retranslator.outcomes([Task(source, target, [], list)]))


def test_a_sentence_that_is_broken_off_is_translated_in_parts():
    source = f"{'so ' * 30}long, {'so ' * 30}long"
    outcome = scripted(source, lambda text, _: len(text) < 100 and text.upper())
    assert outcome.texts == [source.upper()]


def test_a_letter_that_cannot_be_put_back_is_avoided():
    said = {True: "Les villes mino<unk>ennes", False: "Les villes minoennes"}
    assert scripted("Minoan cities", lambda _, may_lack: said[may_lack]).texts == [said[False]]


def test_a_number_is_hidden_if_the_model_changes_its_unit():
    said = {"Up to 30 feet": "Bis zu 30 Meter", "Up to [1] feet": "Bis zu [1] Fuß"}
    outcome = scripted("Up to 30 feet", lambda text, _: said[text], tag="de")
    assert outcome.texts == ["Bis zu 30 Fuß"]


def test_a_tag_that_the_model_lost_makes_a_guess():
    source, wanted = "Open <b>this</b> now", "Ouvrez <b>ceci</b> vite"
    kept = scripted(source, lambda *_: "Ouvrez [1] ceci [2] vite")
    lost = scripted(source, lambda *_: "Ouvrez ceci vite")
    assert kept.texts == lost.texts == [wanted] and lost.doubt and not kept.doubt


@pytest.mark.parametrize(
    ("tag", "old", "written", "wanted"),
    [
        ("de", "Klicken Sie auf „OK“.", 'Wählen Sie "A" und "B".', "Wählen Sie „A“ und „B“."),
        ("de", "Klicken Sie auf »OK«.", "Wählen Sie „A“.", "Wählen Sie »A«."),
        ("de", 'Klicken Sie auf "OK".', "Wählen Sie „A“.", 'Wählen Sie "A".'),
        ("de", '„A“ ist "a".', 'Wählen Sie "A".', 'Wählen Sie "A".'),
        ("de", "", 'Ein 3" Rohr: "A"', 'Ein 3" Rohr: "A"'),
        ("de", "„OK“", 'Ein 3" Rohr und ein 4" Rohr', 'Ein 3" Rohr und ein 4" Rohr'),
        ("fr", "«\xa0OK\xa0»", 'Choisir "A" ?', "Choisir «\xa0A\xa0»\xa0?"),
        ("fr", "", "Note : à 13:30 !", "Note\xa0: à 13:30\xa0!"),
        ("fr", "Oui\u202f?", "Non ?", "Non\u202f?"),
        ("fr", "Oui ?", "Non ?", "Non ?"),
        ("fr", "Oui\xa0?", "Non? Non!", "Non\xa0? Non!"),
        ("fr", "Note\xa0: oui?", "Note: à 13:30?", "Note\xa0: à 13:30?"),
        ("fr", "L’eau", "L'air", "L’air"),
    ],
)
def test_marks_are_set_as_in_the_old_translation(tag, old, written, wanted):
    assert scripted("Choose", lambda *_: written, old, tag).texts == [wanted]


def released_engine():
    pytest.importorskip("ctranslate2")
    from termqa_models.engine import Engine

    folder = ROOT / "tests" / "released" / "model"
    return Engine(folder / EXPORT, choose(str(folder), "en", "fr").info, print)


def test_a_model_can_be_made_to_write_a_term():
    engine = released_engine()
    from termqa_models.engine import Source
    from termqa_models.forcing import forced

    source = Source("Clean each pump now.", [Constraint(11, 15, "pompe")])
    draft = Draft("Nettoyez chaque roue maintenant.")
    found = forced(engine, source, draft, lambda text: ["pompe"] * ("pompe" not in text))
    assert all("pompe" in one.text for one in found)
    assert found[0].text == "Nettoyez chaque pompe maintenant."


def test_a_model_prefers_its_own_translation_by_some_margin():
    engine = released_engine()
    from termqa_models.retranslation import Retranslator

    prefers = Retranslator(engine, TargetGrammar(Languages("en", "fr"))).prefers
    source, right = "Clean each wheel now.", "Nettoyez chaque roue maintenant."
    wrong = "Nettoyez roue chaque maintenant."
    assert prefers(source, right, wrong, 4) and not prefers(source, wrong, right)
    assert not prefers(source, right, wrong, 1e300)


def test_what_t5_ends_at_its_limit_is_broken_off(monkeypatch):
    engine = released_engine()
    from termqa_models.engine import Source

    def drafts(*lengths):
        hypotheses = [["▁a"] * (length - 1) + ["</s>"] for length in lengths]
        result = SimpleNamespace(hypotheses=hypotheses, scores=[-1] * len(lengths))
        monkeypatch.setattr(engine, "_decoded", lambda *_, **__: [result])
        return len(engine.translations([Source("a")])[0])

    monkeypatch.setattr(engine.subwords, "kind", "t5")
    assert (drafts(110, 112), drafts(110, 114), drafts(114, 90)) == (2, 1, 0)


@pytest.mark.parametrize(
    ("tokens", "score", "device"),
    [(["▁1", "</s>"], -1, "cuda"), (["<pad>"] * 8, 0, "cpu"), (["▁1"], math.nan, "cpu")],
)
def test_a_gpu_is_used_only_if_it_writes_text(tokens, score, device, monkeypatch):
    ctranslate2 = pytest.importorskip("ctranslate2")
    from termqa_models.engine import Engine

    def translator(folder, device="cpu", **options):
        assert "16" not in options.get("compute_type", "") and "auto" not in options.values()
        result = SimpleNamespace(hypotheses=[tokens], scores=[score])
        return SimpleNamespace(device=device, translate_batch=lambda *_, **__: [result])

    monkeypatch.setattr(ctranslate2, "Translator", translator)
    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: 1)
    monkeypatch.setattr(ctranslate2, "get_supported_compute_types", lambda _: {"float16"})
    folder, said = ROOT / "tests" / "released" / "model", []
    engine = Engine(folder / EXPORT, choose(str(folder), "en", "fr").info, said.append)
    assert engine.device == device and bool(said) == (device == "cpu")


def test_factors_work_where_ctranslate2_takes_a_question_mark_for_their_mark(monkeypatch):
    ctranslate2 = pytest.importorskip("ctranslate2")
    from termqa_models.engine import Engine, Source

    given = []
    monkeypatch.setattr("termqa_models.engine._IS_WINDOWS", True)

    def translate_batch(batch, **_):
        if any(token.count("?") != 1 for token in batch[0]):
            raise ValueError("Expected 2 input features")
        given.extend(batch[0])
        return [SimpleNamespace(hypotheses=[], scores=[])]

    translator = SimpleNamespace(device="cpu", translate_batch=translate_batch)
    monkeypatch.setattr(ctranslate2, "Translator", lambda *_, **__: translator)
    folder = ROOT / "tests" / "released" / "model"
    Engine(folder / EXPORT, choose(str(folder), "en", "fr").info, print).translations([Source("?")])
    assert given[-2:] == ["\ue000?0", "</s>?0"]
