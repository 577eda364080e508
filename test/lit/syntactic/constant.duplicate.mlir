// RUN: mascod-opt %s --mutate-syntactic="operator=constant.duplicate list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-syntactic="operator=constant.duplicate site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: %[[OLD:.*]] = arith.constant 3
// CHECK-NEXT: %[[NEW:.*]] = arith.constant 3
// CHECK-NEXT: arith.muli %{{.*}}, %[[NEW]] :
// CHECK-NEXT: arith.addi %{{.*}}, %[[OLD]] :
func.func @example(%a: i32) -> i32 {
  %three = arith.constant 3 : i32
  // expected-remark @below {{site 0: preserving}}
  %product = arith.muli %a, %three : i32
  // expected-remark @below {{site 1: preserving}}
  %sum = arith.addi %product, %three : i32
  return %sum : i32
}

func.func @no_site_with_one_use() -> i32 {
  %three = arith.constant 3 : i32
  return %three : i32
}
