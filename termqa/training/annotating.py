"""From bilingual files, and a bank or none, to a folder of training data or a preview."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from termqa.banks.concepts import merge
from termqa.banks.readings import Reading
from termqa.checks.checker import Checker
from termqa.jobs.batches import Tally, batches, refuse_too_long
from termqa.jobs.setup import Setup
from termqa.suggesting.tasks import constraints_in
from termqa.training.examples import splits
from termqa.training.mining import mined
from termqa.words.morphology import morphology
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import read_part
from termqa_importers.languages import base_language
from termqa_importers.records import Document, Languages
from termqa_importers.saving import writing
from termqa_models import folders
from termqa_models.schemes import Scheme, annotated, as_words

DICTIONARY = "dictionary.tsv"


class Annotated(Struct, frozen=True):
    """What was written: the number of terms, and the pairs of each split."""

    terms: int
    pairs: dict[str, int]
    annotated: dict[str, int]


def annotate(
    files: Sequence[Path], setup: Setup, out: Path, scheme: Scheme, seed: int
) -> Annotated:
    if not (out / folders.DATA).exists() and (out.is_file() or any(out.glob("[!.]*"))):
        raise InputError(out, "it exists, and is not training data", "Choose another --out")
    documents = list(documents_of(files, setup))
    texts = (
        (" ".join(segment.source.split()), " ".join(segment.target.split()))
        for document in documents
        for batch in batches(document, setup.skip, Tally())
        for segment in batch
    )
    pairs = list(dict.fromkeys(texts))
    named = {Languages(*map(base_language, setup.languages(d).pair)) for d in documents}
    if len(named) > 1 or not pairs:
        problem = "there are several pairs of languages" if pairs else "nothing is translated"
        raise InputError(files[0], problem, "Give translations in one pair of languages")
    if setup.banks.paths:
        checker = setup.checker(documents[0])
    else:
        setup.progress(f"Mining a dictionary from {len(pairs):,} pairs")
        checker = _of_mined_terms(pairs, named.pop(), files[0])
    setup.progress(f"Annotating {len(pairs):,} pairs")
    examples = splits(pairs, checker, scheme, seed)
    languages = [base_language(tag) for tag in checker.languages.pair]
    with writing(out):
        folders.write_info(out / folders.DATA, folders.DataInfo(languages[0], languages[1], scheme))
        for split, chosen in examples.items():
            folders.write_examples(out, split, chosen)
        if not setup.banks.paths:
            with (out / DICTIONARY).open("w", encoding="utf-8", newline="") as file:
                rows = [languages, *([c.source, c.allowed[0]] for c in checker.concepts)]
                csv.writer(file, "excel-tab").writerows(rows)
    return Annotated(
        len(checker.concepts),
        {split: len(chosen) for split, chosen in examples.items()},
        {
            split: sum(bool(example.annotated) for example in chosen)
            for split, chosen in examples.items()
        },
    )


def documents_of(files: Sequence[Path], setup: Setup) -> Iterator[Document]:
    for part in setup.parts(files):
        documents = read_part(part, setup.selection)
        is_alone = len(documents) == 1 and part.paths[0] in files
        yield from (document for document in documents if is_alone or setup.takes(document))


def _of_mined_terms(pairs: list[tuple[str, str]], languages: Languages, file: Path) -> Checker:
    if not all(languages.pair):
        cure = "Give them with --source-lang and --target-lang"
        raise InputError(file, "the files do not name their languages", cure)
    source, target = map(morphology, languages.pair)
    readings = [Reading("", (one,), (other,)) for one, other in mined(pairs, source, target)]
    if not readings:
        raise InputError(file, "it is too small to mine terms from", "Name a bank with --terms")
    return Checker(merge(readings, source), languages)


def preview(files: Sequence[Path], setup: Setup, scheme: Scheme) -> Iterator[str]:
    """Each source with all its terms written in. No translation is needed."""
    for document in documents_of(files, setup):
        checker = setup.checker(document)
        for segment in document.segments():
            if segment.is_for_translation and not segment.is_extra:
                refuse_too_long(segment, document)
                yield as_words(annotated(segment.source, constraints_in(segment, checker), scheme))
