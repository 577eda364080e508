// RUN: mascod-opt %s --mutate-failure="operator=terminator.change-dialect list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=terminator.change-dialect site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=terminator.change-dialect site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: 'scf.yield' op expects parent op to be one of

// CHECK-LABEL: @example(
// CHECK: affine.for
// CHECK: scf.yield
func.func @example(%a: i32) -> i32 {
  %last = affine.for %i = 0 to 4 iter_args(%x = %a) -> i32 {
    %twice = arith.addi %x, %x : i32
    // expected-remark @below {{site 0: invalid affine.yield->scf.yield}}
    affine.yield %twice : i32
  }
  return %last : i32
}

func.func @no_site_on_a_yield_that_is_not_printed() {
  affine.for %i = 0 to 4 {
  }
  return
}
