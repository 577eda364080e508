// RUN: mascod-opt %s --mutate-structural="operator=scf.flatten-if list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=scf.flatten-if site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[TEST:[-a-z0-9_]+]] = arith.cmpi
// CHECK-NEXT: %[[VALUE:[-a-z0-9_]+]] = arith.subi
// CHECK-NEXT: arith.select %[[TEST]], %[[VALUE]]
func.func @example(%a: i32, %b: i32) -> i32 {
  %test = arith.cmpi slt, %a, %b : i32
  // expected-remark @below {{site 0: preserving}}
  // expected-remark @below {{site 1: changing}}
  %chosen = scf.if %test -> (i32) {
    %value = arith.subi %b, %a : i32
    scf.yield %value : i32
  } else {
    scf.yield %b : i32
  }
  return %chosen : i32
}

func.func @guarded_division(%a: i32, %b: i32) -> i32 {
  %test = arith.cmpi ult, %a, %b : i32
  // expected-remark @below {{site 2: failing}}
  %chosen = scf.if %test -> (i32) {
    %value = arith.remui %a, %b : i32
    scf.yield %value : i32
  } else {
    scf.yield %b : i32
  }
  return %chosen : i32
}

func.func @no_site_on_store(%test: i1, %a: memref<i32>, %x: i32) {
  scf.if %test {
    memref.store %x, %a[] : memref<i32>
  }
  return
}
