// RUN: mascod-opt %s --mutate-failure="operator=func.drop-argument list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=func.drop-argument site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=func.drop-argument site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: incorrect number of operands for callee

// CHECK-LABEL: @example(
// CHECK-NEXT: call @combine(%{{[^,]*}}) : (i32) -> i32
func.func @example(%a: i32, %b: i32) -> i32 {
  // expected-remark @below {{site 0: invalid func.call}}
  %result = call @combine(%a, %b) : (i32, i32) -> i32
  return %result : i32
}

func.func private @combine(i32, i32) -> i32

func.func @no_site_with_one_argument(%a: i32) {
  call @no_site_with_one_argument(%a) : (i32) -> ()
  return
}
