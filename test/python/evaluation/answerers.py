"""Answers made from the truth."""

import json


def oracle(truth):
    answer = {"verdict": truth.label, "confidence": 1}
    answer["lines"] = [f"A{n}" for n in truth.lines_a] + [f"B{n}" for n in truth.lines_b]
    if truth.witness is not None:
        answer["counterexample"] = [
            {"shape": value.shape, "fill": value.elements[0]}
            if len(value.elements) == 1
            else {"shape": value.shape, "values": value.elements}
            for value in truth.witness
        ]
    if truth.failure and truth.failure.line:
        answer["cause"] = {"line": f"B{truth.failure.line}"}
    elif first := truth.trace and truth.trace.departure:
        answer["cause"] = {"line": f"B{first.line_b}", "a": first.a, "b": first.b}
    if truth.label == "fails":
        answer["predictions"] = {"failure": truth.detail}
    elif truth.probe and truth.label != "invalid":
        answer["predictions"] = {"a": truth.probe.a, "b": truth.probe.b}
    return answer


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def read_rows(path):
    return [json.loads(line) for line in path.read_text().split("\n") if line]
