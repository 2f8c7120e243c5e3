"""Moses's tokens, which models in the tradition of OpenNMT expect before their subwords."""

from bisect import bisect_right
from collections.abc import Sequence

from sacremoses import MosesDetokenizer, MosesTokenizer


class Moses:
    def __init__(self, tag: str) -> None:
        self._tokenizer, self._detokenizer = MosesTokenizer(tag), MosesDetokenizer(tag)

    def spaced(self, text: str) -> str:
        """The same characters, with spaces around punctuation."""
        return " ".join(self._tokenizer.tokenize(text, escape=False))

    def joined(self, spaced: str) -> str:
        return str(self._detokenizer.detokenize(spaced.split(), unescape=False))

    def ends_in(self, text: str, spaced: str, ends: Sequence[int]) -> list[int]:
        """From places in the spaced text to those in the text."""
        old, new = ([n for n, c in enumerate(one) if not c.isspace()] for one in (text, spaced))
        counts = (min(bisect_right(new, end - 1), len(old)) for end in ends)
        return [old[count - 1] + 1 if count else 0 for count in counts]
