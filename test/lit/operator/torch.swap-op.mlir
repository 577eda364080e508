// RUN: mascod-opt %s --mutate-operator="operator=torch.swap-op list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=torch.swap-op site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: !torch.vtensor<[4],f32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = "torch.aten.abs"(%[[A0]])
// CHECK-NEXT: return %[[V0]]
func.func @example(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  // expected-remark @below {{site 0: changing relu->abs}}
  %active = "torch.aten.relu"(%a) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  return %active : !torch.vtensor<[4],f32>
}

func.func @never_negative(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %power = "torch.aten.exp"(%a) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  // expected-remark @below {{site 1: preserving relu->abs}}
  %active = "torch.aten.relu"(%power) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  return %active : !torch.vtensor<[4],f32>
}

func.func @no_site_on_dynamic_shapes(%a: !torch.vtensor<[?],f32>) -> !torch.vtensor<[?],f32> {
  %active = "torch.aten.relu"(%a) : (!torch.vtensor<[?],f32>) -> !torch.vtensor<[?],f32>
  return %active : !torch.vtensor<[?],f32>
}
