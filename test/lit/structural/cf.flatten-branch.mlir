// RUN: mascod-opt %s --mutate-structural="operator=cf.flatten-branch list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=cf.flatten-branch site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[TEST:[-a-z0-9_]+]] = arith.cmpi
// CHECK-NEXT: %[[DOUBLED:[-a-z0-9_]+]] = arith.addi
// CHECK-NEXT: %[[CHOSEN:[-a-z0-9_]+]] = arith.select %[[TEST]], %[[DOUBLED]]
// CHECK-NEXT: cf.br ^bb1(%[[CHOSEN]] : i32)
func.func @example(%a: i32, %b: i32) -> i32 {
  %less = arith.cmpi slt, %a, %b : i32
  // expected-remark @below {{site 0: preserving}}
  // expected-remark @below {{site 1: changing}}
  cf.cond_br %less, ^grow, ^join(%b : i32)
^grow:
  %doubled = arith.addi %a, %a : i32
  cf.br ^join(%doubled : i32)
^join(%result: i32):
  return %result : i32
}

func.func @guarded_division(%a: i32, %b: i32) -> i32 {
  %less = arith.cmpi slt, %a, %b : i32
  // expected-remark @below {{site 2: failing}}
  cf.cond_br %less, ^grow, ^join(%b : i32)
^grow:
  %ratio = arith.divsi %a, %b : i32
  cf.br ^join(%ratio : i32)
^join(%result: i32):
  return %result : i32
}

func.func @no_site_on_loop(%a: i32, %b: i32) -> i32 {
  %less = arith.cmpi slt, %a, %b : i32
  cf.cond_br %less, ^grow, ^join(%b : i32)
^grow:
  %doubled = arith.addi %a, %a : i32
  cf.br ^grow
^join(%result: i32):
  return %result : i32
}
