// RUN: mascod-opt %s --allow-unregistered-dialect --mutate-parameter="operator=func.widen-floats list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --allow-unregistered-dialect --mutate-parameter="operator=func.widen-floats site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: f64) -> f64
// CHECK-NEXT: arith.constant 5.000000e-01 : f64
// CHECK-NEXT: arith.mulf {{.*}} : f64
// expected-remark @below {{site 0: changing f32->f64}}
func.func @example(%x: f32) -> f32 {
  %half = arith.constant 0.5 : f32
  %y = arith.mulf %x, %half : f32
  return %y : f32
}

func.func @no_site_where_bits_are_read(%x: f32) -> i32 {
  %bits = arith.bitcast %x : f32 to i32
  return %bits : i32
}

func.func @no_site_beside_unknown_ops(%x: f32) -> f32 {
  %y = "elsewhere.scale"(%x) : (f32) -> f32
  return %y : f32
}
