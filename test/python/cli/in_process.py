"""Runs `mascod` in the tests' process, which saves a second or more of imports each time."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest

from mascod.cli import main


def command(*arguments, stdin=""):
    words, out, err = ["mascod", *map(str, arguments)], io.StringIO(), io.StringIO()
    with (
        patch.multiple(sys, argv=words, stdin=io.TextIOWrapper(io.BytesIO(stdin.encode()))),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ending,
    ):
        main()
    return CompletedProcess(words, ending.value.code, out.getvalue(), err.getvalue())
