// RUN: mascod-opt %s --mutate-failure="operator=region.escape-value list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=region.escape-value site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=region.escape-value site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: use of undeclared SSA value name

// CHECK-LABEL: @example(
// CHECK: %[[INNER:.*]] = arith.addi
// CHECK: return %[[INNER]]
func.func @example(%a: i32) -> i32 {
  %last = affine.for %i = 0 to 4 iter_args(%x = %a) -> i32 {
    %twice = arith.addi %x, %x : i32
    affine.yield %twice : i32
  }
  // expected-remark @below {{site 0: invalid}}
  return %last : i32
}

func.func @no_site_when_the_value_comes_from_outside(%c: i1, %a: i32, %b: i32) -> i32 {
  %chosen = scf.if %c -> i32 {
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %chosen : i32
}
