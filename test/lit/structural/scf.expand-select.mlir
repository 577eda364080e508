// RUN: mascod-opt %s --mutate-structural="operator=scf.expand-select list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=scf.expand-select site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A:[-a-z0-9_]+]]: i32, %[[B:[-a-z0-9_]+]]: i32
// CHECK: arith.cmpi sge, %[[A]], %[[B]]
// CHECK-NEXT: scf.if
// CHECK-NEXT: scf.yield %[[B]]
// CHECK-NEXT: else
// CHECK-NEXT: scf.yield %[[A]]
func.func @example(%a: i32, %b: i32) -> i32 {
  %less = arith.cmpi slt, %a, %b : i32
  // expected-remark @below {{site 0: preserving slt->sge}}
  // expected-remark @below {{site 1: changing slt->sge}}
  // expected-remark @below {{site 2: preserving slt->sle}}
  // expected-remark @below {{site 3: changing slt->sle}}
  // expected-remark @below {{site 4: changing slt->sgt}}
  %least = arith.select %less, %a, %b : i32
  return %least : i32
}

func.func @no_site_on_index(%a: index, %b: index) -> index {
  %less = arith.cmpi slt, %a, %b : index
  %least = arith.select %less, %a, %b : index
  return %least : index
}
