// RUN: mascod-opt %s --mutate-operator="operator=torch.swap-operands list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=torch.swap-operands site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: !torch.vtensor<[4],f32>, %[[A1:[^ ,:]+]]: !torch.vtensor<[4],f32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = "torch.constant.int"() <{value = 1 : i64}>
// CHECK-NEXT: %[[V1:[^ ,:]+]] = "torch.aten.add.Tensor"(%[[A1]], %[[A0]], %[[V0]])
// CHECK-NEXT: return %[[V1]]
func.func @example(%a: !torch.vtensor<[4],f32>, %b: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %int1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
  // expected-remark @below {{site 0: preserving add.Tensor}}
  %sum = "torch.aten.add.Tensor"(%a, %b, %int1) : (!torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.int) -> !torch.vtensor<[4],f32>
  return %sum : !torch.vtensor<[4],f32>
}

func.func @alpha_scales_the_second(%a: !torch.vtensor<[4],f32>, %b: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %int2 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
  // expected-remark @below {{site 1: changing add.Tensor}}
  %sum = "torch.aten.add.Tensor"(%a, %b, %int2) : (!torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.int) -> !torch.vtensor<[4],f32>
  return %sum : !torch.vtensor<[4],f32>
}

func.func @no_site_on_oblong_matrices(%a: !torch.vtensor<[2,3],f32>, %b: !torch.vtensor<[3,2],f32>) -> !torch.vtensor<[2,2],f32> {
  %product = "torch.aten.mm"(%a, %b) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[3,2],f32>) -> !torch.vtensor<[2,2],f32>
  return %product : !torch.vtensor<[2,2],f32>
}
