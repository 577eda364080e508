// RUN: mascod-opt %s --mutate-structural="operator=func.inline-call list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=func.inline-call site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A:[-a-z0-9_]+]]: i32, %[[B:[-a-z0-9_]+]]: i32
// CHECK-NEXT: %[[GAP:[-a-z0-9_]+]] = arith.subi %[[A]], %[[B]]
// CHECK-NEXT: return %[[GAP]]
// CHECK-NOT: @gap
func.func @example(%a: i32, %b: i32) -> i32 {
  // expected-remark @below {{site 0: preserving}}
  // expected-remark @below {{site 1: changing}}
  %result = call @gap(%a, %b) : (i32, i32) -> i32
  return %result : i32
}

func.func private @gap(%x: i32, %y: i32) -> i32 {
  %difference = arith.subi %x, %y : i32
  return %difference : i32
}

func.func private @external(i32) -> i32

func.func @no_site_without_a_body(%a: i32) -> i32 {
  %result = call @external(%a) : (i32) -> i32
  return %result : i32
}

func.func private @answer() -> i32 {
  %answer = arith.constant 42 : i32
  return %answer : i32
}

func.func @no_arguments() -> i32 {
  // expected-remark @below {{preserving}}
  %answer = call @answer() : () -> i32
  return %answer : i32
}
