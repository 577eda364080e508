import pytest

CLAMP = "examples/mutation-testing/clamp.mlir"


def test_stock_mlir_opt_runs_all_five_passes_as_mascod_opt_does(shell):
    levels = ("syntactic", "parameter", "operator", "structural", "failure")
    passes = ",".join(f"mutate-{level}{{list-sites=true}}" for level in levels)
    words = f"seeds/linalg/stable_ranks.mlir --pass-pipeline='builtin.module({passes})'"
    stock = shell(f'mlir-opt --load-pass-plugin="$(mascod plugin)" {words}')
    assert stock.returncode == 0
    assert "remark: arith.swap-operands site 0" in stock.stderr
    assert stock.stderr == shell(f"mascod-opt {words}").stderr


@pytest.mark.parametrize(
    ("predicate", "operator", "verdict"),
    [
        ("{{.*}}", "arith.swap-operands", "caught"),
        ("{{.*}}", "arith.swap-signedness", "survives, and is divergent: values"),
        ("slt", "arith.swap-signedness", "caught"),
    ],
)
def test_example_finds_the_gap_in_a_lit_test(shell, tmp_path, predicate, operator, verdict):
    test = tmp_path / "test.mlir"
    test.write_text(shell(f"cat {CLAMP}").stdout.replace("cmpi {{.*}}", f"cmpi {predicate}"))
    assert shell(f"mlir-opt {test} --canonicalize | FileCheck {test}").returncode == 0
    done = shell(f"examples/mutation-testing/run.sh {test} canonicalize {operator}")
    assert (done.returncode, done.stdout) == (0, f"{operator}: {verdict}\n")
