"""The words of a job's translations that come and go with a term of its source."""

import numpy as np
from msgspec import Struct

from termqa.analysis.extraction.corpus import Corpus, Phrase, spread_out
from termqa.analysis.extraction.dictionary_forms import DictionaryForms
from termqa.analysis.extraction.word_classes import stop_words
from termqa.analysis.extraction.wordings import STEM
from termqa.findings import Span, overlap
from termqa.matching.ranges import Numbers, spread

_MOST_TEXTS = 100
# A partner is in so many of a term's texts, and has at least this Dice coefficient with it.
_FEWEST_TEXTS, _LEAST_DICE = 3, 0.3
_SURE = 0.55
# The letters between two words of a phrase: " de ".
_LONGEST_GAP = 4


class Partner(Struct, frozen=True, gc=False):
    key: int
    lemma: str
    dice: float


class Partners:
    """They tell the aligner what to expect where its vectors know nothing, as of n-uplet."""

    def __init__(self, corpus: Corpus, forms: DictionaryForms) -> None:
        small, known = stop_words(corpus.language.code), {"": 0}
        lemmas = ["" if not w or w in small else forms.lemma(w) for w in corpus.folded]
        # A lemma's derivations count as one with it, unless they may be its compounds.
        stems = lemmas if corpus.language.links else [lemma[:STEM] for lemma in lemmas]
        self._corpus, self._key_of = corpus, [known.setdefault(stem, len(known)) for stem in stems]
        self._lemmas = dict(zip(self._key_of[::-1], lemmas[::-1], strict=True))
        keys = np.array(self._key_of)[corpus.numbers]
        places = np.flatnonzero(keys)
        rows, self._keys = np.divmod(
            np.unique(corpus.rows(places) * len(known) + keys[places]), len(known)
        )
        self._sizes = np.bincount(rows, minlength=len(corpus.texts))
        self._firsts = self._sizes.cumsum() - self._sizes
        self._texts = np.bincount(self._keys, minlength=len(known))

    def of(self, rows: Numbers, most: int) -> list[Partner]:
        """List the lemmas that go best with a term that these texts have."""
        sample = spread_out(rows, _MOST_TEXTS)
        _, places = spread(self._firsts[sample], self._sizes[sample])
        keys, counts = np.unique(self._keys[places], return_counts=True)
        keys, counts = keys[counts >= _FEWEST_TEXTS], counts[counts >= _FEWEST_TEXTS]
        dice = 2 * counts * len(rows) / max(1, len(sample)) / (len(rows) + self._texts[keys])
        best = np.argsort(-dice, kind="stable")[: most + 1]
        # Where more words than the term has do equally well, they are only its usual sentence.
        if len(best) > most and dice[best[most]] > 0.9 * dice[best[0]]:
            return []
        least = max(_LEAST_DICE, 0.6 * dice.max(initial=0))
        return [
            Partner(keys[n], self._lemmas[keys[n]], dice[n])
            for n in best[:most]
            if dice[n] >= least
        ]

    def share_in(self, phrase: Phrase, rows: Numbers) -> float:
        """Of the texts that have a phrase's rarest word, the share that these are."""
        keys = filter(None, map(self._key_of.__getitem__, phrase))
        if not (key := min(keys, key=self._texts.__getitem__, default=0)):
            return 0
        _, places = spread(self._firsts[rows], self._sizes[rows])
        return float((self._keys[places] == key).sum() / self._texts[key])

    def mended(
        self, row: int, span: Span | None, partners: list[Partner], may_grow: bool
    ) -> Span | None:
        """Add a sure partner beside the aligner's answer to it, or take one from elsewhere."""
        words = self._corpus.words(row)
        for partner in (partner for partner in partners if partner.dice >= _SURE):
            spans = [(w.start, w.end) for w in words if self._key_of[w.number] == partner.key]
            if not spans or (span and any(overlap(span, other) for other in spans)):
                continue
            for start, end in spans:
                if span and max(start - span[1], span[0] - end) <= _LONGEST_GAP:
                    span = (min(start, span[0]), max(end, span[1])) if may_grow else span
                    break
            else:
                span = spans[0] if partner is partners[0] and (may_grow or not span) else span
        return span
