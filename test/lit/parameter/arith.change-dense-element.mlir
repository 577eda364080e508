// RUN: mascod-opt %s --mutate-parameter="operator=arith.change-dense-element list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=arith.change-dense-element site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: index
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant dense<[2, 1, 4]> : tensor<3xi8>
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.andi %[[A0]], %[[V0]] : index
// CHECK-NEXT: %[[V3:[^ ,:]+]] = tensor.extract %[[V1]][%[[V2]]] : tensor<3xi8>
// CHECK-NEXT: return %[[V3]] : i8
func.func @example(%a: index) -> i8 {
  %c1 = arith.constant 1 : index
  // expected-remark @below {{site 0: changing bit 0}}
  // expected-remark @below {{site 1: changing bit 4}}
  // expected-remark @below {{site 2: changing bit 0}}
  // expected-remark @below {{site 3: changing bit 4}}
  // expected-remark @below {{site 4: preserving bit 0}}
  // expected-remark @below {{site 5: preserving bit 4}}
  %table = arith.constant dense<[3, 1, 4]> : tensor<3xi8>
  %place = arith.andi %a, %c1 : index
  %entry = tensor.extract %table[%place] : tensor<3xi8>
  return %entry : i8
}

func.func @only_low_bits_read() -> vector<2xi4> {
  // expected-remark @below {{site 6: changing bit 0}}
  // expected-remark @below {{site 7: preserving bit 4}}
  // expected-remark @below {{site 8: changing bit 0}}
  // expected-remark @below {{site 9: preserving bit 4}}
  %lanes = arith.constant dense<[3, 1]> : vector<2xi8>
  %low = arith.trunci %lanes : vector<2xi8> to vector<2xi4>
  return %low : vector<2xi4>
}

func.func @no_site_on_splats() -> tensor<3xf32> {
  %ones = arith.constant dense<1.0> : tensor<3xf32>
  return %ones : tensor<3xf32>
}
