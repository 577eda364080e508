// RUN: mascod-opt %s --mutate-parameter="operator=linalg.narrow-elements list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=linalg.narrow-elements site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: tensor.empty() : tensor<2x3xi8>
// CHECK: arith.trunci
// CHECK: -> tensor<2x3xi8>
// CHECK: arith.extsi
func.func @example(%x: tensor<2x3xi8>) -> tensor<2x3xi32> {
  %init = tensor.empty() : tensor<2x3xi32>
  // expected-remark @below {{site 0: changing i32->i8 extsi}}
  // expected-remark @below {{site 1: preserving i32->i8 extui}}
  // expected-remark @below {{site 2: preserving i32->i16 extsi}}
  // expected-remark @below {{site 3: preserving i32->i16 extui}}
  %wide = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xi8>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%in: i8, %out: i32):
    %value = arith.extui %in : i8 to i32
    linalg.yield %value : i32
  } -> tensor<2x3xi32>
  %squares = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%wide : tensor<2x3xi32>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %square = arith.muli %in, %in : i32
    linalg.yield %square : i32
  } -> tensor<2x3xi32>
  return %squares : tensor<2x3xi32>
}

func.func @no_site_on_returned_tensor(%x: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %init = tensor.empty() : tensor<2x3xi32>
  %first = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xi32>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %square = arith.muli %in, %in : i32
    linalg.yield %square : i32
  } -> tensor<2x3xi32>
  %second = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%first : tensor<2x3xi32>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %square = arith.muli %in, %in : i32
    linalg.yield %square : i32
  } -> tensor<2x3xi32>
  return %first, %second : tensor<2x3xi32>, tensor<2x3xi32>
}
