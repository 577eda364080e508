// RUN: mascod-opt %s --mutate-structural="operator=cf.swap-successors list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=cf.swap-successors site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[TEST:[-a-z0-9_]+]] = arith.cmpi sge
// CHECK-NEXT: cf.cond_br %[[TEST]], ^bb2(%{{[^ ]+}} : i32), ^bb1
func.func @example(%a: i32, %b: i32) -> i32 {
  %less = arith.cmpi slt, %a, %b : i32
  // expected-remark @below {{site 0: preserving slt->sge}}
  // expected-remark @below {{site 1: changing slt->sge}}
  // expected-remark @below {{site 2: preserving slt->sle}}
  // expected-remark @below {{site 3: changing slt->sle}}
  // expected-remark @below {{site 4: changing slt->sgt}}
  cf.cond_br %less, ^grow, ^join(%b : i32)
^grow:
  %doubled = arith.addi %a, %a : i32
  cf.br ^join(%doubled : i32)
^join(%result: i32):
  return %result : i32
}

func.func @no_site_on_scf(%a: i32, %b: i32) -> i32 {
  %test = arith.cmpi slt, %a, %b : i32
  %chosen = scf.if %test -> (i32) {
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %chosen : i32
}
