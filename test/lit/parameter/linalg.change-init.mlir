// RUN: mascod-opt %s --mutate-parameter="operator=linalg.change-init list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=linalg.change-init site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[START:[-a-z0-9_]+]] = arith.constant -127 : i32
// CHECK-NEXT: linalg.fill ins(%[[START]]
func.func @example(%x: tensor<2x3xi8>) -> tensor<2xi32> {
  %start = arith.constant -128 : i32
  %empty = tensor.empty() : tensor<2xi32>
  // expected-remark @below {{site 0: preserving +1}}
  // expected-remark @below {{site 1: preserving to 0}}
  %init = linalg.fill ins(%start : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%in: i8, %acc: i32):
    %term = arith.extui %in : i8 to i32
    %next = arith.maxsi %acc, %term : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %y : tensor<2xi32>
}

func.func @terms_reach_the_start(%x: tensor<2x3xi8>) -> tensor<2xi32> {
  %start = arith.constant -128 : i32
  %empty = tensor.empty() : tensor<2xi32>
  // expected-remark @below {{site 2: changing +1}}
  // expected-remark @below {{site 3: changing to 0}}
  %init = linalg.fill ins(%start : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%in: i8, %acc: i32):
    %term = arith.extsi %in : i8 to i32
    %next = arith.maxsi %acc, %term : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %y : tensor<2xi32>
}

func.func @sum(%x: tensor<2x3xi8>) -> tensor<2xi32> {
  %start = arith.constant -128 : i32
  %empty = tensor.empty() : tensor<2xi32>
  // expected-remark @below {{site 4: changing +1}}
  // expected-remark @below {{site 5: changing to 0}}
  %init = linalg.fill ins(%start : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%in: i8, %acc: i32):
    %term = arith.extui %in : i8 to i32
    %next = arith.addi %acc, %term : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %y : tensor<2xi32>
}

func.func @no_site_on_argument(%x: tensor<2x3xi8>, %start: i32) -> tensor<2xi32> {
  %empty = tensor.empty() : tensor<2xi32>
  %init = linalg.fill ins(%start : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%in: i8, %acc: i32):
    %term = arith.extui %in : i8 to i32
    %next = arith.addi %acc, %term : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %y : tensor<2xi32>
}
