"""Term banks in TBX, with the habits of the tools that write it."""

import pytest

import termqa
from conftest import meanings


def concept(**terms):
    sides = (
        f'<langSet xml:lang="{tag.replace("_", "-")}">'
        + "".join(f"<tig>{t if '<' in t else f'<term>{t}</term>'}</tig>" for t in texts.split("+"))
        + "</langSet>"
        for tag, texts in terms.items()
    )
    return f'<termEntry id="c7">{"".join(sides)}</termEntry>'


def tbx(*concepts, doctype=""):
    return f'{doctype}<martif xmlns:min="urn:min"><body>{"".join(concepts)}</body></martif>'


@pytest.mark.parametrize(
    "field",
    [
        '<termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote>',
        '<termNote type="administrativeStatus">notRecommended</termNote>',
        '<termNote type="normativeAuthorization">supersededTerm</termNote>',
        "<min:administrativeStatus>deprecatedTerm-admn-sts</min:administrativeStatus>",
        '<termNote type="forbidden">true</termNote><termNote type="status">Approved</termNote>',
        '<descrip type="Bewertung">verboten</descrip>',
        '<descrip type="xBool_Forbidden">True</descrip>',
        '<termNote type="across_ISO_picklist_Usage">do not use</termNote>',
        '<descripGrp><descrip type="StatusTerm">OBSOLETE</descrip></descripGrp>',
    ],
)
def test_vendors_words_for_a_ban(write, field):
    bank = write(
        "b.tbx", tbx(concept(en="riding", fr=f"<term>comté</term>{field}+circonscription"))
    )
    assert meanings(bank) == [("riding", "circonscription", "comté")]
    # In a source, the old name still means the concept.
    assert meanings(bank, source_lang="fr") == [("comté | circonscription", "riding", "")]


def test_the_preferred_term_comes_first_and_a_verb_is_marked(write):
    admitted = '<term>soumettre</term><termNote type="administrativeStatus">admitted</termNote>'
    verb = '<term>table</term><termNote type="partOfSpeech">verb</termNote>'
    [entry] = termqa.terms(write("b.tbx", tbx(concept(en=verb, fr=f"{admitted}+déposer")))).entries
    assert entry.target == ("déposer", "soumettre") and entry.part_of_speech == "verb"
    assert entry.location.endswith("entry 1 (id c7)")


def test_regions(write):
    concepts = concept(en="email", fr_CA="courriel", fr_FR="mail"), concept(en="bus", fr="autobus")
    assert meanings(write("b.tbx", tbx(*concepts)), target_lang="fr-CA") == [
        ("email", "courriel", ""),
        ("bus", "autobus", ""),
    ]
    with pytest.raises(termqa.InputError, match=r"has en, fr-CA, fr-FR.*with --target-lang"):
        termqa.terms(write("b.tbx", tbx(concepts[0])), target_lang="fr")


def test_no_outside_file_is_read(write):
    secret = write("secret.txt", "leak")
    dtd = write("own.dtd", '<!ENTITY e "leak">')
    for doctype in (
        f'<!DOCTYPE martif [<!ENTITY e SYSTEM "{secret.as_uri()}">]>',
        f'<!DOCTYPE martif SYSTEM "{dtd.as_uri()}">',
    ):
        with pytest.raises(termqa.InputError, match="damaged"):
            termqa.terms(write("b.tbx", tbx(concept(en="a &e;", fr="b"), doctype=doctype)))


def test_other_xml_is_refused(write):
    with pytest.raises(termqa.InputError, match="no TBX or MultiTerm entries"):
        termqa.terms(write("b.xml", "<tmx><tu/></tmx>"))
