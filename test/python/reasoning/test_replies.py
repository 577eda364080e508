import json
import random
from pathlib import Path

import jsonschema
import pytest

from mascod.reasoning.replies import read_reply
from mascod.schema.answers import Answer, Reply
from mascod.schema.labels import VERDICTS

DOCS = Path(__file__).parents[3] / "docs"
RIGHT, DRAFT = '{"verdict": "divergent"}', '{"verdict": "equivalent"}'


def read(text, finish_reason="stop"):
    return read_reply(Reply(reply=text, finish_reason=finish_reason))


@pytest.mark.parametrize(
    "text",
    [
        RIGHT,
        f"```json\n{RIGHT}\n```",
        f"Here it is: {RIGHT} I hope that this helps.",
        f'func.func @f() {{ linalg.generic {{"x" = [}} {{\n{RIGHT}',
        f"<think>{DRAFT}</think>{RIGHT}",
        f"{DRAFT}</think>\n{RIGHT}",
        f"<think>Let me see. {RIGHT}",
        f"{DRAFT}\nWait, that is wrong.\n{RIGHT}",
        f"{DRAFT}\nOn reflection, no.\n**Final answer:** divergent",
        f"{RIGHT}\nThe answer is equivalent only if x is even, which it need not be.",
        f'{{"answer": {RIGHT}}}',
        '{"Verdict": "**DIVERGENT**"}',
        "{'verdict': 'divergent'}",
        '{"verdict": "divergent",}',
        '{"explanation": "one\ntwo } {", "verdict": "divergent"}',
        '{"explanation": "the verdict: equivalent. No.", "verdict": "divergent"}',
        '{"explanation": "\\ud800", "verdict": "divergent"}',
        f'{DRAFT} {{"verdict": "divergent", "counterexample": [0x10]}}',
        "**Verdict:** Divergent",
        "They are not equivalent.\n\nVerdict: **DIVERGENT**.",
        "Divergent",
        pytest.param('{"a": ' * 5000 + RIGHT, id="deep"),
    ],
)
def test_the_last_answer_outside_the_thinking_is_read(text):
    reading = read(text)
    assert (reading.status, reading.answer.verdict) == ("answered", "divergent")
    assert Answer.model_validate_json(reading.answer.model_dump_json()) == reading.answer


@pytest.mark.parametrize(
    "text",
    [
        "",
        "equivalent, divergent, fails or invalid",
        "Verdict: not equivalent",
        '{"verdict": "equivalent" | "divergent"}',
        '{"verdict": "undecided"}',
        '{"verdict": ["fails"]}',
        f"<think>{DRAFT}</think>I cannot tell.",
    ],
)
def test_no_verdict_is_guessed(text):
    assert read(text).status == "unparsed"


def test_one_line_or_quote_needs_no_list():
    answer = read('{"verdict": "fails", "lines": "b3", "quotes": "%x"}').answer
    assert (answer.lines, answer.quotes) == (("B3",), ("%x",))


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("", "truncated"),
        (f"<think>Perhaps {DRAFT}, but", "truncated"),
        ('{"verdict": "fails", "explanation": "It', "truncated"),
        (f"{RIGHT} To sum up, the", "answered"),
    ],
)
def test_a_reply_that_was_cut_off(text, status):
    assert read(text, "length").status == status


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("confidence", '"high"'),
        ("confidence", "NaN"),
        ("lines", '["the third"]'),
        ("counterexample", '"x = 3"'),
        ("counterexample", "[0x10, nan]"),
        ("counterexample", "[__import__('os')]"),
        ("cause", '{"a": 1}'),
        ("predictions", '{"failure": "explosion"}'),
    ],
)
def test_a_broken_field_costs_only_itself(field, text):
    reading = read(f'{{"quotes": ["q"], "{field}": {text}, "verdict": "fails"}}')
    assert reading.answer == Answer(verdict="fails", quotes=("q",))
    assert reading.dropped == (field,)


def test_numbers_and_lines_keep_their_meaning():
    answer = read(
        '{"verdict": "fails", "lines": ["b 3", "A4-A6"], '
        '"counterexample": [-0, 18446744073709551615, NaN, true, [[1, 2], [3, 4]]]}'
    ).answer
    assert answer.lines == ("B3", "A4-6")
    assert answer.counterexample[:4] == ("-0", "18446744073709551615", "nan", "true")
    assert answer.counterexample[4].shape == (2, 2)
    assert answer.counterexample[4].values == ("1", "2", "3", "4")


def examples():
    blocks = (DOCS / "judge.md").read_text().split("```json\n")[1:]
    return [block.split("```")[0] for block in blocks]


def test_damaged_replies_never_raise():
    draws, statuses = random.Random(0), set()
    for _ in range(1500):
        text = list(draws.choice(examples()))
        for _ in range(draws.randint(1, 4)):
            at = draws.randrange(len(text))
            text[at : at + draws.randint(0, 9)] = draws.choice([*'{}[]",:\\', "null", "1e999", ""])
        statuses.add(read("".join(text)).status)
    assert statuses == {"answered", "unparsed"}


def test_the_published_schema_is_current_and_fits_an_example_of_each_label():
    schema = json.loads((DOCS / "answer.schema.json").read_text())
    assert schema == Answer.model_json_schema()
    for example in examples():
        jsonschema.validate(json.loads(example), schema)
        assert read(example).dropped == ()
    assert sorted(read(example).answer.verdict for example in examples()) == sorted(VERDICTS)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"explanation": "no verdict"}, schema)
