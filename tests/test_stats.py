"""Frequency and consistency, the alignment filter, and memories."""

import json

import pytest

import termqa
from conftest import run

BANK = [["en", "fr"], ["budget", "budget"], ["carbon tax", "taxe sur le carbone"], ["oil", "huile"]]
SUBJECTS = [
    ("The minister defends the", "Le ministre défend la"),
    ("Farmers dislike every", "Les agriculteurs détestent chaque"),
    ("Nobody voted for this", "Personne n’a voté pour cette"),
    ("Quebec collects its own", "Le Québec perçoit sa propre"),
]
FILLER = [(f"Room {n} is open today.", f"La salle {n} ouvre lundi.") for n in range(60)]


def with_tax(rendering):
    return [(f"{source} carbon tax.", f"{target} {rendering}.") for source, target in SUBJECTS]


@pytest.fixture
def stats(write):
    def stats(rows, header=("en", "fr"), **options):
        return termqa.stats(write("job.csv", [header, *rows]), write("bank.csv", BANK), **options)

    return stats


def term(statistics, name):
    return next(one for one in statistics.figures.terms if one.term == name)


@pytest.mark.parametrize("match", ["exact", "morphological"])
def test_counts_are_clipped(stats, match):
    rows = [
        ("A budget is a budget.", "Un budget est un plan."),
        ("The budget.", "Le budget, ce budget, quel budget."),
        ("No term here.", "Aucun terme ici."),
    ]
    summary = stats(rows, match=match).summary
    assert (summary.source_instances, summary.used, summary.percent) == (3, {"fr": 2}, {"fr": 66.7})
    assert (summary.terms_found, summary.percent_of_bank) == (1, 33.3)
    assert summary.percent_of_segments == 66.7


def test_only_the_exact_method_misses_an_inflected_form(stats):
    rows = [("The carbon tax.", "Les taxes sur le carbone.")]
    assert stats(rows).summary.percent == {"fr": 100}
    assert stats(rows, match="exact").summary.percent == {"fr": 0}


def test_reference_against_mt(stats):
    yes, no = "Voici le budget.", "Voici le plan."
    texts = [(yes, yes), (yes, no), (yes, no), (no, yes), (no, no)]
    rows = [("Here is the budget.", mt, reference) for reference, mt in texts]
    found = stats(rows, ("source", "mt", "reference"), source_lang="en", target_lang="fr")
    assert found.summary.percent == {"reference": 60, "mt": 40}
    assert found.agreement.iloc[0].tolist() == ["reference", "mt", 1, 2, 1, 1]


def test_parallel_files(write):
    source = write("text.en", "The budget.\nThe oil.\n")
    human, mt = write("a.fr", "Le budget.\nL’huile.\n"), write("b.fr", "Le budget.\nLe pétrole.\n")
    named = ["--translation", f"reference={human}", "--translation", f"mt={mt}"]
    done = run("stats", source, "--terms", write("bank.csv", BANK), *named, "--format", "json")
    assert json.loads(done.stdout)["summary"]["percent"] == {"reference": 100, "mt": 50}


def test_parallel_files_with_other_sources_are_refused(write):
    one = write("one.csv", [["en", "fr"], ["The budget.", "Le budget."]])
    other = write("other.csv", [["en", "fr"], ["The oil.", "L’huile."]])
    with pytest.raises(termqa.InputError, match="its source is not that of"):
        termqa.stats(one, write("bank.csv", BANK), translations={"mt": other})


def test_verdicts_and_what_was_used_instead(stats):
    found = stats([*with_tax("redevance climatique"), ("The budget.", "Le budget."), *FILLER])
    verdicts = dict(zip(found.terms["Term"], found.terms["Verdict"], strict=True))
    assert verdicts == {"carbon tax": "variable", "budget": "fixed", "oil": "unused"}
    assert found.instead.iloc[0].tolist()[:4] == ["carbon tax", "fr", "redevance climatique", 4]


def test_a_heading_shows_what_was_used_instead(stats):
    [rendering] = term(stats([("Carbon Tax", "Redevance verte")]), "carbon tax").instead["fr"]
    assert (rendering.text, rendering.count) == ("Redevance verte", 1)


def test_omissions_seldom_show_a_rendering(stats):
    rows = [(f"{source} carbon tax.", f"{target}.") for source, target in SUBJECTS]
    assert sum(used.count for used in term(stats(rows + FILLER), "carbon tax").instead["fr"]) <= 1


SHIFTED = [
    ("The budget of 2021 gives 450 million dollars to the farmers of the north.", "Oui."),
    ("Yes.", "Le budget de 2021 donne 450 millions de dollars aux agriculteurs du nord."),
]


def test_the_filter_removes_shifted_segments_and_says_why(stats):
    found = stats([*SHIFTED, ("The budget is late.", "Le budget est en retard."), *FILLER])
    assert (found.summary.percent, found.summary.percent_filtered) == ({"fr": 50}, {"fr": 100})
    assert "neighbour" in found.misaligned["Why"][0] and len(found.summary.misaligned) == 1


def test_a_neighbour_alone_is_no_evidence(stats):
    rows = [("The budget is late.", "Le plan est en retard."), ("It is large.", "Ce budget pèse.")]
    assert stats(rows + FILLER).summary.misaligned == []


@pytest.mark.parametrize(
    ("rows", "kind"),
    [(SHIFTED, "misaligned"), ([SHIFTED[0], ("Thanks.", "Merci.")], "missing")],
)
def test_check_excuses_a_shift_but_not_an_omission(write, rows, kind):
    job = write("job.csv", [["en", "fr"], *rows, *FILLER])
    assert kind in [f.kind for f in termqa.check(job, write("bank.csv", BANK)).findings]


def test_a_memory_lowers_what_it_uses_regularly_but_never_a_ban(write):
    memory = write("memory.csv", [["en", "fr"], *with_tax("redevance climatique"), *FILLER])
    rows = [("A carbon tax.", "Des redevances climatiques."), ("A carbon tax!", "Un impôt vert !")]
    job = write("job.csv", [["en", "fr"], *rows])
    other, lowered = termqa.check(
        job, write("bank.csv", BANK), memory=memory, checks="terms"
    ).findings
    assert (other.severity, lowered.severity) == ("error", "note")
    assert "approved translations use “redevance climatique” in 4 of their 4" in lowered.reason

    ban = ["carbon tax", "redevance climatique", "forbidden"]
    strict = write("strict.csv", [["en", "fr", "status"], *BANK[1:], ban])
    assert termqa.check(job, strict, memory=memory, checks="terms").summary.alarms == 2


def test_the_command_prints_the_figures_as_text(write):
    job = write("job.csv", [["en", "fr"], *with_tax("redevance climatique"), *FILLER])
    done = run("stats", job, "--terms", write("bank.csv", BANK))
    assert done.returncode == 0 and "instead: redevance climatique ×4" in done.stdout
    assert "1 of the bank's 3 terms occur (33.3%), in 4 instances." in done.stdout


def hansard(data, direction):
    source, target = direction.split("-")
    return termqa.stats(
        data / "hansard" / f"ft-test-sourcefound-{direction}.jsonl",
        data / "hansard" / "pft-enfr.tsv",
        match="exact",
        bank_langs="en,fr",
        source_lang=source,
        target_lang=target,
    ).summary


@pytest.mark.parametrize(
    ("direction", "figures"), [("en-fr", (80, 694, 85.4, 87.2)), ("fr-en", (30, 230, 75.7, 76.1))]
)
def test_table_3_of_the_paper(shared_data, direction, figures):
    summary = hansard(shared_data, direction)
    assert (summary.terms_found, summary.source_instances, *summary.percent.values()) == figures


def test_the_filter_finds_the_papers_alignment_errors(shared_data):
    known = set((shared_data / "hansard" / "misaligned-ids.txt").read_text().splitlines())
    found = {n for one in ("en-fr", "fr-en") for n in hansard(shared_data, one).misaligned}
    assert len(found & known) >= 4 and len(found - known) <= 2
