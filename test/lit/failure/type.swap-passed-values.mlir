// RUN: mascod-opt %s --mutate-failure="operator=type.swap-passed-values list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=type.swap-passed-values site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=type.swap-passed-values site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: doesn't match function result type

// CHECK-LABEL: @example(
// CHECK-NEXT: return {{.*}} : f32, i32
func.func @example(%count: i32, %mean: f32) -> (i32, f32) {
  // expected-remark @below {{site 0: invalid func.return}}
  return %count, %mean : i32, f32
}

func.func @one_type(%low: i32, %high: i32) -> (i32, i32) {
  // expected-remark @below {{site 1: changing func.return}}
  return %low, %high : i32, i32
}

func.func @no_site_on_one_value(%a: i32) -> (i32, i32) {
  return %a, %a : i32, i32
}
