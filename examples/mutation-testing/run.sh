#!/bin/bash
# Asks whether a lit test would notice a pass that goes wrong. It plants a fault in the output of
# the pass, and shows each mutant that the CHECK lines accept although it behaves differently.
#
#   run.sh TEST.mlir PASSES OPERATOR...     with mlir-opt 22, FileCheck and mascod on the PATH
set -eu
test=$1 passes=$2
shift 2
plugin=$(mascod plugin)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

for operator in "$@"; do
  mlir-opt "$test" -o "$scratch/mutant.mlir" --load-pass-plugin="$plugin" \
    --pass-pipeline="builtin.module($passes,mutate-operator{operator=$operator site=0})"
  if ! FileCheck "$test" <"$scratch/mutant.mlir" 2>/dev/null; then
    echo "$operator: caught"
  else
    # The first line is the label, which is `equivalent` for a mutant that no test should catch.
    echo "$operator: survives, and is $(mascod check "$test" "$scratch/mutant.mlir" | head -n 1)"
  fi
done
