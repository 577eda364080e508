// RUN: mascod-opt %s --mutate-syntactic="operator=block.rename-arguments list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-syntactic="operator=block.rename-arguments site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A:[a-z]+1?]]: i32, %[[B:[a-z]+1?]]: i32
// CHECK-NEXT: arith.subi %[[A]], %[[B]]
func.func @example(%a: i32, %b: i32) -> i32 {
  // expected-remark @below {{site 0: preserving}}
  %difference = arith.subi %a, %b : i32
  return %difference : i32
}

func.func @no_site_without_arguments() {
  return
}
