// RUN: mascod-opt %s --mutate-structural="operator=torch.flip-through-chain list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=torch.flip-through-chain site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: !torch.vtensor<[2,3],f32>, %[[A1:[^ ,:]+]]: !torch.vtensor<[3],f32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = "torch.constant.int"() <{value = 1 : i64}>
// CHECK-NEXT: %[[V1:[^ ,:]+]] = "torch.constant.int"() <{value = 0 : i64}>
// CHECK-NEXT: %[[V2:[^ ,:]+]] = "torch.prim.ListConstruct"(%[[V1]])
// CHECK-NEXT: %[[V3:[^ ,:]+]] = "torch.aten.flip"(%[[A0]], %[[V2]])
// CHECK-NEXT: %[[V4:[^ ,:]+]] = "torch.aten.add.Tensor"(%[[V3]], %[[A1]], %[[V0]])
// CHECK-NEXT: %[[V5:[^ ,:]+]] = "torch.aten.relu"(%[[V4]])
// CHECK-NEXT: %[[V6:[^ ,:]+]] = "torch.constant.int"() <{value = 0 : i64}>
// CHECK-NEXT: %[[V7:[^ ,:]+]] = "torch.prim.ListConstruct"(%[[V6]])
// CHECK-NEXT: %[[V8:[^ ,:]+]] = "torch.aten.flip"(%[[V5]], %[[V7]])
// CHECK-NEXT: return %[[V8]]
func.func @example(%a: !torch.vtensor<[2,3],f32>, %bias: !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,3],f32> {
  %int1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
  %biased = "torch.aten.add.Tensor"(%a, %bias, %int1) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[3],f32>, !torch.int) -> !torch.vtensor<[2,3],f32>
  // expected-remark @below {{site 0: preserving add.Tensor 0 0}}
  // expected-remark @below {{site 1: changing add.Tensor 1 1}}
  // expected-remark @below {{site 2: changing add.Tensor 0 1}}
  %active = "torch.aten.relu"(%biased) : (!torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,3],f32>
  return %active : !torch.vtensor<[2,3],f32>
}

func.func @product(%a: !torch.vtensor<[2,3],f32>, %b: !torch.vtensor<[3,4],f32>) -> !torch.vtensor<[2,4],f32> {
  %product = "torch.aten.mm"(%a, %b) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[3,4],f32>) -> !torch.vtensor<[2,4],f32>
  // expected-remark @below {{site 3: preserving mm 0 0}}
  // expected-remark @below {{site 4: changing mm 1 1}}
  // expected-remark @below {{site 5: changing mm 0 0}}
  // expected-remark @below {{site 6: preserving mm 1 1}}
  %active = "torch.aten.relu"(%product) : (!torch.vtensor<[2,4],f32>) -> !torch.vtensor<[2,4],f32>
  return %active : !torch.vtensor<[2,4],f32>
}

func.func @no_site_on_one_element(%a: !torch.vtensor<[1],f32>) -> !torch.vtensor<[1],f32> {
  %power = "torch.aten.exp"(%a) : (!torch.vtensor<[1],f32>) -> !torch.vtensor<[1],f32>
  %active = "torch.aten.relu"(%power) : (!torch.vtensor<[1],f32>) -> !torch.vtensor<[1],f32>
  return %active : !torch.vtensor<[1],f32>
}
