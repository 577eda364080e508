// RUN: mascod-opt %s --mutate-operator="operator=torch.drop-activation list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=torch.drop-activation site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: !torch.vtensor<[4],f32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = "torch.aten.sigmoid"(%[[A0]])
// CHECK-NEXT: return %[[V0]]
func.func @example(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %gate = "torch.aten.sigmoid"(%a) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  // expected-remark @below {{site 0: preserving relu}}
  %active = "torch.aten.relu"(%gate) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  return %active : !torch.vtensor<[4],f32>
}

func.func @no_site_if_only_nan_could_tell(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %int6 = "torch.constant.int"() <{value = 6 : i64}> : () -> !torch.int
  %none = "torch.constant.none"() : () -> !torch.none
  %gate = "torch.aten.sigmoid"(%a) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  %capped = "torch.aten.clamp"(%gate, %none, %int6) : (!torch.vtensor<[4],f32>, !torch.none, !torch.int) -> !torch.vtensor<[4],f32>
  return %capped : !torch.vtensor<[4],f32>
}

func.func @may_be_negative(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  // expected-remark @below {{site 1: changing relu}}
  %active = "torch.aten.relu"(%a) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  return %active : !torch.vtensor<[4],f32>
}

func.func @no_site_on_other_ops(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %squashed = "torch.aten.tanh"(%a) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  return %squashed : !torch.vtensor<[4],f32>
}
