// RUN: mascod-opt %s --mutate-failure="operator=func.miss-rename list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=func.miss-rename site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=func.miss-rename site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: 'same' does not reference a valid function

// CHECK-LABEL: @example(
// CHECK-NEXT: call @same(
// CHECK-NOT: func.func private @same(
func.func @example(%a: i32) -> i32 {
  %copy = call @same(%a) : (i32) -> i32
  return %copy : i32
}

// expected-remark @below {{site 0: invalid}}
func.func private @same(%x: i32) -> i32 {
  return %x : i32
}

func.func private @no_site_without_a_call() {
  return
}
