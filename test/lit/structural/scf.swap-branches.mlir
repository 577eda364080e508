// RUN: mascod-opt %s --mutate-structural="operator=scf.swap-branches list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=scf.swap-branches site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A:[-a-z0-9_]+]]: i32, %[[B:[-a-z0-9_]+]]: i32
// CHECK: arith.cmpi sge, %[[A]], %[[B]]
// CHECK: scf.yield %[[B]]
// CHECK: else
// CHECK-NEXT: scf.yield %[[A]]
func.func @example(%a: i32, %b: i32) -> i32 {
  %test = arith.cmpi slt, %a, %b : i32
  // expected-remark @below {{site 0: preserving slt->sge}}
  // expected-remark @below {{site 1: changing slt->sge}}
  // expected-remark @below {{site 2: preserving slt->sle}}
  // expected-remark @below {{site 3: changing slt->sle}}
  // expected-remark @below {{site 4: changing slt->sgt}}
  %chosen = scf.if %test -> (i32) {
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %chosen : i32
}

func.func @may_be_nan(%a: f32, %b: f32) -> f32 {
  %test = arith.cmpf oeq, %a, %b : f32
  // expected-remark @below {{site 5: preserving oeq->une}}
  // expected-remark @below {{site 6: changing oeq->one}}
  %chosen = scf.if %test -> (f32) {
    scf.yield %a : f32
  } else {
    scf.yield %b : f32
  }
  return %chosen : f32
}

func.func @never_nan(%x: i8, %y: i8) -> f32 {
  %a = arith.sitofp %x : i8 to f32
  %b = arith.sitofp %y : i8 to f32
  %test = arith.cmpf oeq, %a, %b : f32
  // expected-remark @below {{site 7: preserving oeq->une}}
  // expected-remark @below {{site 8: preserving oeq->one}}
  %chosen = scf.if %test -> (f32) {
    scf.yield %a : f32
  } else {
    scf.yield %b : f32
  }
  return %chosen : f32
}

func.func @never_equal(%x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %b = arith.constant 8 : i32
  %a = arith.ori %x, %c1 : i32
  %test = arith.cmpi slt, %a, %b : i32
  // expected-remark @below {{site 9: preserving slt->sge}}
  // expected-remark @below {{site 10: changing slt->sge}}
  // expected-remark @below {{site 11: preserving slt->sle}}
  // expected-remark @below {{site 12: changing slt->sle}}
  // expected-remark @below {{site 13: preserving slt->sgt}}
  %chosen = scf.if %test -> (i32) {
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %chosen : i32
}

func.func @no_site_on_select(%a: i32, %b: i32) -> i32 {
  %less = arith.cmpi slt, %a, %b : i32
  %least = arith.select %less, %a, %b : i32
  return %least : i32
}
