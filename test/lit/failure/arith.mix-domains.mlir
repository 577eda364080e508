// RUN: mascod-opt %s --mutate-failure="operator=arith.mix-domains list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=arith.mix-domains site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=arith.mix-domains site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: must be floating-point-like

// CHECK-LABEL: @example(
// CHECK-NEXT: arith.mulf %{{.*}} : i32
func.func @example(%a: i32, %b: i32) -> i32 {
  // expected-remark @below {{site 0: invalid arith.muli->arith.mulf}}
  %product = arith.muli %a, %b : i32
  return %product : i32
}

func.func @no_site_without_a_float_counterpart(%a: i32, %b: i32) -> i32 {
  %both = arith.andi %a, %b : i32
  return %both : i32
}
