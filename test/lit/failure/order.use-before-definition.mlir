// RUN: mascod-opt %s -allow-unregistered-dialect --mutate-failure="operator=order.use-before-definition list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s -allow-unregistered-dialect --mutate-failure="operator=order.use-before-definition site=0" | FileCheck %s
// RUN: mascod-opt %s -allow-unregistered-dialect --mutate-failure="operator=order.use-before-definition site=0" | not mlir-opt -allow-unregistered-dialect 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: does not dominate this use

// CHECK-LABEL: @example(
// CHECK-NEXT: arith.muli %[[SUM:[^,]*]],
// CHECK-NEXT: %[[SUM]] = arith.addi
func.func @example(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  // expected-remark @below {{site 0: invalid up}}
  %product = arith.muli %sum, %b : i32
  return %product : i32
}

func.func @no_site_where_dominance_is_not_checked(%a: i32) -> i32 {
  return %a : i32
^unreachable:
  %twice = arith.addi %a, %a : i32
  %product = arith.muli %twice, %a : i32
  return %product : i32
}

func.func @no_site_in_torch(%x: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> {
  %0 = "torch.aten.relu"(%x) : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
  %1 = "torch.aten.neg"(%0) : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
  return %1 : !torch.vtensor<[2],f32>
}
