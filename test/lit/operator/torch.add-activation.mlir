// RUN: mascod-opt %s --mutate-operator="operator=torch.add-activation list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=torch.add-activation site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: !torch.vtensor<[4],f32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = "torch.aten.sigmoid"(%[[A0]])
// CHECK-NEXT: %[[V1:[^ ,:]+]] = "torch.aten.abs"(%[[V0]])
// CHECK-NEXT: return %[[V1]]
func.func @example(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  // expected-remark @below {{site 0: preserving abs}}
  // expected-remark @below {{site 1: preserving relu}}
  %gate = "torch.aten.sigmoid"(%a) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  return %gate : !torch.vtensor<[4],f32>
}

func.func @squared_later(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  // expected-remark @below {{site 2: preserving abs}}
  // expected-remark @below {{site 3: changing relu}}
  %logs = "torch.aten.log"(%a) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  // expected-remark @below {{site 4: preserving abs}}
  // expected-remark @below {{site 5: preserving relu}}
  %squares = "torch.aten.mul.Tensor"(%logs, %logs) : (!torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  return %squares : !torch.vtensor<[4],f32>
}

func.func @no_site_if_only_negative_zero_could_tell(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %root = "torch.aten.sqrt"(%a) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  return %root : !torch.vtensor<[4],f32>
}

func.func @no_site_on_dynamic_shapes(%a: !torch.vtensor<[?],f32>) -> !torch.vtensor<[?],f32> {
  %gate = "torch.aten.sigmoid"(%a) : (!torch.vtensor<[?],f32>) -> !torch.vtensor<[?],f32>
  return %gate : !torch.vtensor<[?],f32>
}
