"""What is left of a word without the articles, pronouns and particles that are written on to it."""

from termqa.words.language import Language, without_accents

_MOST_PARTICLES = 5


def without_attachments(word: str, language: Language) -> set[str]:
    bare = {word[cut:] for cut in range(1, len(word) - 1) if word[:cut] in language.prefixes}
    stems = bare | {word}
    for _ in range(_MOST_PARTICLES):
        stems = {
            stem[:cut]
            for stem in stems
            for cut in range(max(1, len(stem) - 4), len(stem))
            if stem[cut:] in language.suffixes
        }
        bare |= stems
    for stem in list(bare):
        for written, restored in language.stem_endings.items():
            if stem.endswith(written):
                bare.add(stem.removesuffix(written) + restored)
    # A pronoun on a verb leaves a stress mark behind: guárde-lo.
    return bare | set(map(without_accents, bare)) if language.accents_never_inflect else bare
