// RUN: mascod-opt %s --mutate-operator="operator=arith.add-mask list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.add-mask site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.extui %[[A0]] : i8 to i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 15 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.andi %[[V0]], %[[V1]] : i32
// CHECK-NEXT: return %[[V2]] : i32
func.func @example(%a: i8) -> i32 {
  // expected-remark @below {{site 0: changing andi 15 i32}}
  // expected-remark @below {{site 1: changing andi 127 i32}}
  // expected-remark @below {{site 2: preserving andi 255 i32}}
  // expected-remark @below {{site 3: preserving andi 4095 i32}}
  %wide = arith.extui %a : i8 to i32
  return %wide : i32
}

func.func @only_low_bits_read(%a: i16) -> i4 {
  // expected-remark @below {{site 4: changing andi 7 i16}}
  // expected-remark @below {{site 5: preserving andi 15 i16}}
  // expected-remark @below {{site 6: preserving andi 127 i16}}
  %square = arith.muli %a, %a : i16
  %nibble = arith.trunci %square : i16 to i4
  return %nibble : i4
}

func.func @flags_read_all_bits(%a: i8) -> i4 {
  // expected-remark @below {{site 7: changing andi 15 i8}}
  // expected-remark @below {{site 8: changing andi 127 i8}}
  %square = arith.muli %a, %a : i8
  %nibble = arith.trunci %square overflow<nuw> : i8 to i4
  return %nibble : i4
}

func.func @no_site_on_index(%a: index) -> index {
  %square = arith.muli %a, %a : index
  return %square : index
}
