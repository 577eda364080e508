// RUN: mascod-opt %s --mutate-operator="operator=torch.negate-through-chain list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=torch.negate-through-chain site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: !torch.vtensor<[4],f32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = "torch.constant.int"() <{value = 3 : i64}>
// CHECK-NEXT: %[[V1:[^ ,:]+]] = "torch.constant.int"() <{value = 2 : i64}>
// CHECK-NEXT: %[[V2:[^ ,:]+]] = "torch.aten.neg"(%[[A0]])
// CHECK-NEXT: %[[V3:[^ ,:]+]] = "torch.aten.mul.Scalar"(%[[V2]], %[[V0]])
// CHECK-NEXT: %[[V4:[^ ,:]+]] = "torch.aten.div.Scalar"(%[[V3]], %[[V1]])
// CHECK-NEXT: %[[V5:[^ ,:]+]] = "torch.aten.neg"(%[[V4]])
// CHECK-NEXT: return %[[V5]]
func.func @example(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %int3 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
  %int2 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
  %scaled = "torch.aten.mul.Scalar"(%a, %int3) : (!torch.vtensor<[4],f32>, !torch.int) -> !torch.vtensor<[4],f32>
  // expected-remark @below {{site 0: preserving mul.Scalar}}
  %halved = "torch.aten.div.Scalar"(%scaled, %int2) : (!torch.vtensor<[4],f32>, !torch.int) -> !torch.vtensor<[4],f32>
  return %halved : !torch.vtensor<[4],f32>
}

func.func @obstacle(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %int3 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
  %scaled = "torch.aten.mul.Scalar"(%a, %int3) : (!torch.vtensor<[4],f32>, !torch.int) -> !torch.vtensor<[4],f32>
  // expected-remark @below {{site 1: changing mul.Scalar}}
  %active = "torch.aten.relu"(%scaled) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  return %active : !torch.vtensor<[4],f32>
}

func.func @no_site_on_one_op(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %int3 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
  %scaled = "torch.aten.mul.Scalar"(%a, %int3) : (!torch.vtensor<[4],f32>, !torch.int) -> !torch.vtensor<[4],f32>
  return %scaled : !torch.vtensor<[4],f32>
}
