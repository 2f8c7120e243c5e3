"""What a job file says of a segment besides its text: its context and its plural form."""

import pytest

import termqa

HEADER = 'msgid ""\nmsgstr "Language: {}\\nPlural-Forms: nplurals={}; plural={};\\n"\n'
RUSSIAN = "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"
ARABIC = "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5"
UNIT = (
    '<xliff version="1.2"><file source-language="en" target-language="fr"><body>'
    '<trans-unit id="1" resname="menu.open"><source>Open</source><target>Ouvrir</target>{}'
    "</trans-unit></body></file></xliff>"
)
GROUP = '<context-group><context context-type="{}">verb</context></context-group>'


@pytest.mark.parametrize(
    ("name", "content", "context"),
    [
        ("job.po", 'msgctxt "verb"\nmsgid "Open"\nmsgstr "Ouvrir"\n', "verb"),
        ("job.xlf", UNIT.format('<note from="meaning">verb</note>'), "verb"),
        ("job.xlf", UNIT.format(GROUP.format("x-gettext-msgctxt")), "verb"),
        ("job.xlf", UNIT.format(GROUP.format("sourcefile") + "<note>Short</note>"), ""),
        ("job.csv", "en,fr,Context\nOpen,Ouvrir,verb\n", "verb"),
        ("job.csv", "en,fr,context\nOpen,Ouvrir,menu.open\n", ""),
        ("job.jsonl", '{"source": "Open", "target": "Ouvrir", "context": "verb"}', "verb"),
        ("job.jsonl", '{"source": "Open", "target": "Ouvrir", "context": [1]}', ""),
    ],
)
def test_a_context_is_read_and_a_key_is_none(write, name, content, context):
    [passage] = termqa.segments(write(name, content))
    assert (passage.segment.context, passage.segment.plural_form) == (context, None)


@pytest.mark.parametrize(
    ("language", "rule", "optional"),
    [
        ("ja", "0", [False]),
        ("fr", "n>1", [True, False]),
        ("ru", RUSSIAN, [False] * 3),
        ("ar", ARABIC, [True] * 3 + [False] * 3),
    ],
)
def test_only_a_form_for_few_numbers_may_spell_out_its_count(write, language, rule, optional):
    forms = "".join(f'msgstr[{n}] "x"\n' for n in range(len(optional)))
    entry = f'msgid "%d file"\nmsgid_plural "%d files"\n{forms}'
    job = write("job.po", HEADER.format(language, len(optional), rule) + entry)
    found = [(p.segment.plural_form, p.segment.count_is_optional) for p in termqa.segments(job)]
    assert found == list(enumerate(optional))
