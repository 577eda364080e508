// RUN: mascod-opt %s --mutate-syntactic="operator=loop.permute-carried list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-syntactic="operator=loop.permute-carried site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[R:.*]]:2 = affine.for {{.*}} -> (f32, i32)
// CHECK: affine.yield {{.*}} : f32, i32
// CHECK: return %[[R]]#1, %[[R]]#0 : i32, f32
func.func @example(%a: i32, %b: f32) -> (i32, f32) {
  // expected-remark @below {{site 0: preserving}}
  %last:2 = affine.for %i = 0 to 4 iter_args(%n = %a, %x = %b) -> (i32, f32) {
    %twice = arith.addi %n, %n : i32
    affine.yield %twice, %x : i32, f32
  }
  return %last#0, %last#1 : i32, f32
}

func.func @no_site_with_one_value(%n: index, %a: i32) -> i32 {
  %last = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {
    scf.yield %x : i32
  }
  return %last : i32
}
