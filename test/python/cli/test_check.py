import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from cli.in_process import command

HAZARDS = Path(__file__).parents[2] / "hazards"


def files(name):
    return HAZARDS / name / "a.mlir", HAZARDS / name / "b.mlir"


def test_divergence_is_shown_with_a_command_that_reproduces_it():
    done = command("check", *files("threshold_boundary"))
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "divergent: values")
    assert "b.mlir:8: %p is 1" in done.stdout
    assert "the checked LLVM executor and IREE" in done.stdout
    words = shlex.split(done.stdout.split("reproduce")[1])
    again = json.loads(command(*words[1:], "--json").stdout)
    assert f"--input=4xi32={','.join(again['witness'][0]['elements'])}" == words[-1]
    assert (again["label"], again["executors"]) == ("divergent", ["llvm", "iree"])


@pytest.mark.parametrize(
    ("name", "code", "text"),
    [
        ("loop_doubling_vs_shift", 0, "equivalent: tested"),
        ("assert_in_body", 3, "b.mlir:9: expected an odd value"),
        ("slice_static_out_of_bounds", 4, "b.mlir:2:8: error:"),
        ("nsw_added", 5, "undecided: poison"),
    ],
)
def test_exit_code_follows_the_label(name, code, text):
    done = command("check", *files(name))
    assert done.returncode == code
    assert text in done.stdout


def test_given_input_becomes_the_witness():
    done = command("check", *files("assert_in_body"), "--input=4xi32=5,6,7,0xff", "--json")
    assert json.loads(done.stdout)["witness"][0]["elements"] == ["5", "6", "7", "255"]


def test_bytecode_and_windows_text_are_read(tmp_path):
    a, b = files("assert_in_body")
    opt = Path(sys.executable).with_name("mascod-opt")
    subprocess.run([opt, a, "--emit-bytecode", "-o", tmp_path / "a.mlirbc"], check=True)
    (tmp_path / "b.mlir").write_text(b.read_text(), encoding="utf-8-sig", newline="\r\n")
    done = command("check", tmp_path / "a.mlirbc", tmp_path / "b.mlir")
    assert "b.mlir:9: expected an odd value" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["missing.mlir", files("nsw_added")[1]], "missing.mlir: No such file"),
        (files("slice_static_out_of_bounds")[::-1], "b.mlir:2:8: error:"),
        ([*files("nsw_added"), "--entry=other"], "defines no function @other; it has @main"),
        ([*files("assert_in_body"), "--input=3xi32=0"], "[3] does not fit tensor<4xi32>"),
        ([*files("assert_in_body"), "--input=7"], "write a value as"),
    ],
)
def test_bad_input_is_an_error(arguments, text):
    done = command("check", *arguments)
    assert done.returncode == 2
    assert text in done.stderr
