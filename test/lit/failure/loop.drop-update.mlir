// RUN: mascod-opt %s --mutate-failure="operator=loop.drop-update list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=loop.drop-update site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: ^bb0(%[[REST:.*]]: i32):
// CHECK-NEXT: scf.yield %[[REST]]
func.func @example(%start: i32, %limit: i32, %step: i32) -> i32 {
  %last = scf.while (%x = %start) : (i32) -> i32 {
    %more = arith.cmpi slt, %x, %limit : i32
    scf.condition(%more) %x : i32
  } do {
  ^bb0(%x: i32):
    %next = arith.addi %x, %step : i32
    // expected-remark @below {{site 0: failing}}
    scf.yield %next : i32
  }
  return %last : i32
}

func.func @only_back_edges(%start: i32, %limit: i32, %step: i32) -> i32 {
  cf.br ^head(%start, %start : i32, i32)
^head(%x: i32, %sum: i32):
  %more = arith.cmpi slt, %x, %limit : i32
  cf.cond_br %more, ^body, ^exit
^body:
  %next = arith.addi %x, %step : i32
  %total = arith.addi %sum, %x : i32
  // expected-remark @below {{site 1: failing}}
  // expected-remark @below {{site 2: changing}}
  cf.br ^head(%next, %total : i32, i32)
^exit:
  return %sum : i32
}

func.func @no_site_on_a_forward_branch(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  cf.br ^exit(%sum : i32)
^exit(%result: i32):
  return %result : i32
}
