// RUN: mascod-opt %s -allow-unregistered-dialect --mutate-syntactic="operator=torch.insert-identity list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s -allow-unregistered-dialect --mutate-syntactic="operator=torch.insert-identity site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: %[[RELU:.*]] = "torch.aten.relu"
// CHECK: %[[SAME:.*]] = "torch.aten.{{clone|contiguous|detach}}"(%[[RELU]]
// CHECK-NEXT: return %[[SAME]]
func.func @example(%x: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> {
  // expected-remark @below {{site 0: preserving}}
  %0 = "torch.aten.relu"(%x) : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
  return %0 : !torch.vtensor<[2],f32>
}

func.func @no_site_on_a_mutable_tensor(%x: !torch.tensor<[2],f32>) -> !torch.tensor<[2],f32> {
  %0 = "torch.aten.relu_"(%x) : (!torch.tensor<[2],f32>) -> !torch.tensor<[2],f32>
  return %0 : !torch.tensor<[2],f32>
}
