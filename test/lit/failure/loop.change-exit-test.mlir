// RUN: mascod-opt %s --mutate-failure="operator=loop.change-exit-test list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=loop.change-exit-test site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: arith.cmpi ne,
func.func @example(%limit: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %last = scf.while (%x = %zero) : (i32) -> i32 {
    // expected-remark @below {{site 0: failing ult->ne}}
    // expected-remark @below {{site 1: changing ult->ule}}
    %more = arith.cmpi ult, %x, %limit : i32
    scf.condition(%more) %x : i32
  } do {
  ^bb0(%x: i32):
    %next = arith.addi %x, %two : i32
    scf.yield %next : i32
  }
  return %last : i32
}

func.func @meets_the_bound(%limit: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %last = scf.while (%x = %zero) : (i32) -> i32 {
    // expected-remark @below {{site 2: preserving ult->ne}}
    // expected-remark @below {{site 3: changing ult->ule}}
    %more = arith.cmpi ult, %x, %limit : i32
    scf.condition(%more) %x : i32
  } do {
  ^bb0(%x: i32):
    %next = arith.addi %x, %one : i32
    scf.yield %next : i32
  }
  return %last : i32
}

func.func @may_start_past_the_bound(%limit: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %last = scf.while (%x = %zero) : (i32) -> i32 {
    // expected-remark @below {{site 4: failing slt->ne}}
    // expected-remark @below {{site 5: changing slt->sle}}
    %more = arith.cmpi slt, %x, %limit : i32
    scf.condition(%more) %x : i32
  } do {
  ^bb0(%x: i32):
    %next = arith.addi %x, %one : i32
    scf.yield %next : i32
  }
  return %last : i32
}

func.func @rests_at_zero(%bits: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^head(%bits : i32)
^head(%x: i32):
  // expected-remark @below {{site 6: preserving ugt->ne}}
  // expected-remark @below {{site 7: failing ugt->uge}}
  %more = arith.cmpi ugt, %x, %zero : i32
  %next = arith.shrui %x, %one : i32
  cf.cond_br %more, ^head(%next : i32), ^exit
^exit:
  return
}

func.func @no_site_outside_a_loop(%a: i32, %b: i32) {
  %less = arith.cmpi slt, %a, %b : i32
  cf.cond_br %less, ^exit, ^exit
^exit:
  return
}
