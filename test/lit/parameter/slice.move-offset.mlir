// RUN: mascod-opt %s --mutate-parameter="operator=slice.move-offset list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=slice.move-offset site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: tensor.extract_slice %{{[^ ]+}}[1] [3] [2]
func.func @example(%x: tensor<6xi32>) -> tensor<3xi32> {
  // expected-remark @below {{site 0: changing extract_slice +1}}
  %part = tensor.extract_slice %x[0] [3] [2] : tensor<6xi32> to tensor<3xi32>
  return %part : tensor<3xi32>
}

func.func @uniform_source() -> tensor<3xi32> {
  %x = arith.constant dense<7> : tensor<6xi32>
  // expected-remark @below {{site 1: preserving extract_slice -1}}
  %part = tensor.extract_slice %x[3] [3] [1] : tensor<6xi32> to tensor<3xi32>
  return %part : tensor<3xi32>
}

func.func @view(%a: memref<6xi32>) -> i32 {
  // expected-remark @below {{site 2: changing subview +1}}
  %part = memref.subview %a[0] [2] [1] : memref<6xi32> to memref<2xi32, strided<[1]>>
  %y = affine.load %part[1] : memref<2xi32, strided<[1]>>
  return %y : i32
}

func.func @no_site_without_room(%x: tensor<6xi32>) -> tensor<6xi32> {
  %part = tensor.extract_slice %x[0] [6] [1] : tensor<6xi32> to tensor<6xi32>
  return %part : tensor<6xi32>
}
