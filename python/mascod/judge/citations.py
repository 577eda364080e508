"""What an answer points at in the two programs: whether it exists, and whether it is the edit."""

import re

from mascod.schema.answers import Answer
from mascod.schema.dataset import Truth
from mascod.schema.lines import split_lines
from mascod.schema.task import Task

SSA_NAME = re.compile(r"(?<![\w)%])%\w(?:[\w$.]*\w)?")
_LINE_NUMBER = re.compile(r"^\s*[-+]?\s*[AB][0-9]+\s*\|", re.MULTILINE)


def _cited_lines(answer: Answer) -> dict[str, set[int]]:
    cited: dict[str, set[int]] = {"A": set(), "B": set()}
    for text in set(answer.lines):
        ends = sorted(map(int, text[1:].split("-")))
        cited[text[0]].update(range(ends[0], ends[-1] + 1))
    return cited


def _squeeze(text: str) -> str:
    return "".join(text.split())


def check_citations(answer: Answer, task: Task) -> tuple[int, list[str]]:
    """How many distinct lines, quotes and SSA names are cited, and those that do not exist."""
    lines = _cited_lines(answer)
    if answer.cause:
        lines[answer.cause.line[0]].add(int(answer.cause.line[1:]))
    lengths = {"A": len(split_lines(task.a)), "B": len(split_lines(task.b))}
    exists = {
        f"line {program}{number}": 1 <= number <= lengths[program]
        for program, numbers in lines.items()
        for number in sorted(numbers)
    }
    programs = _squeeze(task.a), _squeeze(task.b)
    for quote in answer.quotes:
        if squeezed := _squeeze(_LINE_NUMBER.sub("", quote)):
            exists[f"quote '{quote.strip()}'"] = any(squeezed in text for text in programs)
    names = set(SSA_NAME.findall(f"{task.a}\n{task.b}"))
    exists |= {name: name in names for name in SSA_NAME.findall(answer.explanation)}
    return len(exists), [citation for citation, found in exists.items() if not found]


def score_lines(answer: Answer, truth: Truth) -> tuple[float, float]:
    """Precision and recall. The edit is found when it is covered in either program."""
    cited = _cited_lines(answer)
    decisive = {"A": set(truth.lines_a), "B": set(truth.lines_b)}
    hits = {program: len(cited[program] & decisive[program]) for program in cited}
    if not any(hits.values()):
        return 0.0, 0.0
    precision = sum(hits.values()) / sum(map(len, cited.values()))
    return precision, max(hits[p] / len(lines) for p, lines in decisive.items() if lines)
