// RUN: mascod-opt %s --mutate-syntactic="operator=func.permute-arguments list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-syntactic="operator=func.permute-arguments site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A:[^:]*]]: i32, %[[B:[^:]*]]: i32
// CHECK-NEXT: call @minus(%[[B]], %[[A]])
// CHECK: @minus(%[[Y:[^:]*]]: i32, %[[X:[^:]*]]: i32)
// CHECK-NEXT: arith.subi %[[X]], %[[Y]]
func.func @example(%a: i32, %b: i32) -> i32 {
  %difference = call @minus(%a, %b) : (i32, i32) -> i32
  return %difference : i32
}

// expected-remark @below {{site 0: preserving}}
func.func private @minus(%x: i32, %y: i32) -> i32 {
  %difference = arith.subi %x, %y : i32
  return %difference : i32
}

func.func @no_site_on_a_public_function(%a: i32, %b: i32) -> i32 {
  %again = call @no_site_on_a_public_function(%a, %b) : (i32, i32) -> i32
  return %again : i32
}
