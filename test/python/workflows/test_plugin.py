CLAMP = "examples/mutation-testing/clamp.mlir"


def test_stock_mlir_opt_runs_all_five_passes_as_mascod_opt_does(shell):
    levels = ("syntactic", "parameter", "operator", "structural", "failure")
    passes = ",".join(f"mutate-{level}{{list-sites=true}}" for level in levels)
    words = f"seeds/linalg/stable_ranks.mlir --pass-pipeline='builtin.module({passes})'"
    stock = shell(f'mlir-opt --load-pass-plugin="$(mascod plugin)" {words}')
    assert stock.returncode == 0
    assert "remark: arith.swap-operands site 0" in stock.stderr
    assert stock.stderr == shell(f"mascod-opt {words}").stderr


def test_example_finds_the_gap_in_a_lit_test(shell):
    assert shell(f"mlir-opt {CLAMP} --canonicalize | FileCheck {CLAMP}").returncode == 0
    operators = "arith.swap-operands arith.swap-signedness"
    done = shell(f"examples/mutation-testing/run.sh {CLAMP} canonicalize {operators}")
    assert done.stdout.splitlines() == [
        "arith.swap-operands: caught",
        "arith.swap-signedness: survives, and is divergent: values",
    ]
