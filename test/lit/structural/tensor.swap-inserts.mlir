// RUN: mascod-opt %s --mutate-structural="operator=tensor.swap-inserts list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=tensor.swap-inserts site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[FIRST:[-a-z0-9_]+]] = tensor.insert_slice {{.*}}[2] [2] [1]
// CHECK-NEXT: %[[SECOND:[-a-z0-9_]+]] = tensor.insert_slice %{{[^ ]+}} into %[[FIRST]][0]
// CHECK-NEXT: return %[[SECOND]]
func.func @example(%whole: tensor<6xi32>, %a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<6xi32> {
  %first = tensor.insert_slice %a into %whole[0] [2] [1] : tensor<2xi32> into tensor<6xi32>
  // expected-remark @below {{site 0: preserving insert_slice}}
  %second = tensor.insert_slice %b into %first[2] [2] [1] : tensor<2xi32> into tensor<6xi32>
  return %second : tensor<6xi32>
}

func.func @overlap(%whole: tensor<6xi32>, %a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<6xi32> {
  %first = tensor.insert_slice %a into %whole[0] [2] [1] : tensor<2xi32> into tensor<6xi32>
  // expected-remark @below {{site 1: changing insert_slice}}
  %second = tensor.insert_slice %b into %first[1] [2] [1] : tensor<2xi32> into tensor<6xi32>
  return %second : tensor<6xi32>
}

func.func @no_site_where_the_first_is_seen(%whole: tensor<6xi32>, %a: tensor<2xi32>, %b: tensor<2xi32>) -> (tensor<6xi32>, tensor<6xi32>) {
  %first = tensor.insert_slice %a into %whole[0] [2] [1] : tensor<2xi32> into tensor<6xi32>
  %second = tensor.insert_slice %b into %first[2] [2] [1] : tensor<2xi32> into tensor<6xi32>
  return %first, %second : tensor<6xi32>, tensor<6xi32>
}
