// RUN: mascod-opt %s --mutate-parameter="operator=torch.change-axis list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=torch.change-axis site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: !torch.vtensor<[3,3],f32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = "torch.constant.none"()
// CHECK-NEXT: %[[V1:[^ ,:]+]] = "torch.constant.bool"() <{value = false}>
// CHECK-NEXT: %[[V2:[^ ,:]+]] = "torch.constant.int"() <{value = 0 : i64}>
// CHECK-NEXT: %[[V3:[^ ,:]+]] = "torch.prim.ListConstruct"(%[[V2]])
// CHECK-NEXT: %[[V4:[^ ,:]+]] = "torch.aten.sum.dim_IntList"(%[[A0]], %[[V3]], %[[V1]], %[[V0]])
// CHECK-NEXT: return %[[V4]]
func.func @example(%a: !torch.vtensor<[3,3],f32>) -> !torch.vtensor<[3],f32> {
  %intm1 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
  %none = "torch.constant.none"() : () -> !torch.none
  %false = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
  %axes = "torch.prim.ListConstruct"(%intm1) : (!torch.int) -> !torch.list<int>
  // expected-remark @below {{site 0: changing -1->0}}
  // expected-remark @below {{site 1: preserving -1->1}}
  %sums = "torch.aten.sum.dim_IntList"(%a, %axes, %false, %none) : (!torch.vtensor<[3,3],f32>, !torch.list<int>, !torch.bool, !torch.none) -> !torch.vtensor<[3],f32>
  return %sums : !torch.vtensor<[3],f32>
}

func.func @other_axis_changes_the_shape(%a: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2],f32> {
  %int1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
  %none = "torch.constant.none"() : () -> !torch.none
  %false = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
  %axes = "torch.prim.ListConstruct"(%int1) : (!torch.int) -> !torch.list<int>
  // expected-remark @below {{site 2: preserving 1->-1}}
  %sums = "torch.aten.sum.dim_IntList"(%a, %axes, %false, %none) : (!torch.vtensor<[2,3],f32>, !torch.list<int>, !torch.bool, !torch.none) -> !torch.vtensor<[2],f32>
  return %sums : !torch.vtensor<[2],f32>
}

func.func @no_site_on_two_axes(%a: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[],f32> {
  %int0 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
  %int1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
  %none = "torch.constant.none"() : () -> !torch.none
  %false = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
  %axes = "torch.prim.ListConstruct"(%int0, %int1) : (!torch.int, !torch.int) -> !torch.list<int>
  %sum = "torch.aten.sum.dim_IntList"(%a, %axes, %false, %none) : (!torch.vtensor<[2,3],f32>, !torch.list<int>, !torch.bool, !torch.none) -> !torch.vtensor<[],f32>
  return %sum : !torch.vtensor<[],f32>
}
