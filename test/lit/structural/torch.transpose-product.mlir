// RUN: mascod-opt %s --mutate-structural="operator=torch.transpose-product list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=torch.transpose-product site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: !torch.vtensor<[2,2],f32>, %[[A1:[^ ,:]+]]: !torch.vtensor<[2,2],f32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = "torch.constant.int"() <{value = 1 : i64}>
// CHECK-NEXT: %[[V1:[^ ,:]+]] = "torch.constant.int"() <{value = 0 : i64}>
// CHECK-NEXT: %[[V2:[^ ,:]+]] = "torch.prim.ListConstruct"(%[[V0]], %[[V1]])
// CHECK-NEXT: %[[V3:[^ ,:]+]] = "torch.aten.permute"(%[[A0]], %[[V2]])
// CHECK-NEXT: %[[V4:[^ ,:]+]] = "torch.aten.permute"(%[[A1]], %[[V2]])
// CHECK-NEXT: %[[V5:[^ ,:]+]] = "torch.aten.mm"(%[[V4]], %[[V3]])
// CHECK-NEXT: %[[V6:[^ ,:]+]] = "torch.aten.permute"(%[[V5]], %[[V2]])
// CHECK-NEXT: return %[[V6]]
func.func @example(%a: !torch.vtensor<[2,2],f32>, %b: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32> {
  // expected-remark @below {{site 0: preserving square}}
  // expected-remark @below {{site 1: changing square}}
  %product = "torch.aten.mm"(%a, %b) : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>
  return %product : !torch.vtensor<[2,2],f32>
}

func.func @oblong(%a: !torch.vtensor<[2,3],f32>, %b: !torch.vtensor<[3,4],f32>) -> !torch.vtensor<[2,4],f32> {
  // expected-remark @below {{site 2: preserving oblong}}
  %product = "torch.aten.mm"(%a, %b) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[3,4],f32>) -> !torch.vtensor<[2,4],f32>
  return %product : !torch.vtensor<[2,4],f32>
}

func.func @no_site_on_equal_factors(%a: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32> {
  %square = "torch.aten.mm"(%a, %a) : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>
  return %square : !torch.vtensor<[2,2],f32>
}
