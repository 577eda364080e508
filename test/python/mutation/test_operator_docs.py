import re
import runpy
import shutil
from pathlib import Path

import pytest

from mascod.mutation.catalogue import operators
from mascod.schema.errors import MascodError

GENERATOR = "tools/generate_operator_docs.py"
TOOL = runpy.run_path(str(Path(__file__).parents[3] / GENERATOR))


def test_the_page_is_up_to_date():
    assert TOOL["PAGE"].read_text(encoding="utf-8") == TOOL["render"](), f"run {GENERATOR}"


def test_each_operator_has_a_lit_test_of_where_it_applies_and_where_it_must_not():
    for operator in operators():
        test = (TOOL["LIT_TESTS"] / operator.level / f"{operator.id}.mlir").read_text()
        run = f'--mutate-{operator.level}="operator={operator.id}'
        # With -verify-diagnostics, a site that no remark expects fails the test.
        assert f'{run} list-sites" -verify-diagnostics' in test, operator.id
        assert re.search(rf'{run} site=0".*\| FileCheck', test), operator.id
        assert "@example(" in test, operator.id
        barren = re.findall(r"@no_site\w*\(.*?^}", test, re.DOTALL | re.MULTILINE)
        assert any("expected-remark" not in function for function in barren), operator.id


def test_an_operator_without_an_example_is_an_error(tmp_path):
    lit_tests = shutil.copytree(TOOL["LIT_TESTS"], tmp_path / "lit")
    first = operators()[0]
    test = lit_tests / first.level / f"{first.id}.mlir"

    test.write_text("module {}\n")
    with pytest.raises(MascodError, match=f"no site for '{first.id}'"):
        TOOL["render"](lit_tests)

    test.unlink()
    with pytest.raises(MascodError, match=f"{test.name}: No such file"):
        TOOL["render"](lit_tests)
