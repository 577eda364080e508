// RUN: mascod-opt %s --mutate-parameter="operator=torch.slice-from-end list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=torch.slice-from-end site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: !torch.vtensor<[6],f32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = "torch.constant.int"() <{value = 0 : i64}>
// CHECK-NEXT: %[[V1:[^ ,:]+]] = "torch.constant.int"() <{value = 1 : i64}>
// CHECK-NEXT: %[[V2:[^ ,:]+]] = "torch.constant.int"() <{value = -4 : i64}>
// CHECK-NEXT: %[[V3:[^ ,:]+]] = "torch.constant.int"() <{value = -2 : i64}>
// CHECK-NEXT: %[[V4:[^ ,:]+]] = "torch.aten.slice.Tensor"(%[[A0]], %[[V0]], %[[V2]], %[[V3]], %[[V1]])
// CHECK-NEXT: return %[[V4]]
func.func @example(%a: !torch.vtensor<[6],f32>) -> !torch.vtensor<[2],f32> {
  %int0 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
  %int2 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
  %int4 = "torch.constant.int"() <{value = 4 : i64}> : () -> !torch.int
  %int1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
  // expected-remark @below {{site 0: preserving -4:-2}}
  // expected-remark @below {{site 1: changing -5:-3}}
  // expected-remark @below {{site 2: changing -3:-1}}
  %middle = "torch.aten.slice.Tensor"(%a, %int0, %int2, %int4, %int1) : (!torch.vtensor<[6],f32>, !torch.int, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[2],f32>
  return %middle : !torch.vtensor<[2],f32>
}

func.func @no_site_up_to_the_end(%a: !torch.vtensor<[6],f32>) -> !torch.vtensor<[2],f32> {
  %int0 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
  %int4 = "torch.constant.int"() <{value = 4 : i64}> : () -> !torch.int
  %int6 = "torch.constant.int"() <{value = 6 : i64}> : () -> !torch.int
  %int1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
  %tail = "torch.aten.slice.Tensor"(%a, %int0, %int4, %int6, %int1) : (!torch.vtensor<[6],f32>, !torch.int, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[2],f32>
  return %tail : !torch.vtensor<[2],f32>
}
