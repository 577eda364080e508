// RUN: mascod-opt %s --mutate-failure="operator=cf.tighten-assert list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=cf.tighten-assert site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: arith.cmpi slt,
func.func @example(%byte: i8) {
  %limit = arith.constant 255 : i32
  %wide = arith.extui %byte : i8 to i32
  // expected-remark @below {{site 0: failing sle->slt}}
  // expected-remark @below {{site 1: preserving sle->ule}}
  %fits = arith.cmpi sle, %wide, %limit : i32
  cf.assert %fits, "check failed"
  return
}

func.func @with_room_to_spare(%byte: i8) {
  %limit = arith.constant 255 : i32
  %wide = arith.extsi %byte : i8 to i32
  // expected-remark @below {{site 2: preserving sle->slt}}
  // expected-remark @below {{site 3: failing sle->ule}}
  %fits = arith.cmpi sle, %wide, %limit : i32
  cf.assert %fits, "check failed"
  return
}

func.func @no_site_when_the_comparison_is_also_a_result(%a: i32, %b: i32) -> i1 {
  %ordered = arith.cmpi sle, %a, %b : i32
  cf.assert %ordered, "check failed"
  return %ordered : i1
}
