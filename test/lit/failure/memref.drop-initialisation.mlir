// RUN: mascod-opt %s --mutate-failure="operator=memref.drop-initialisation list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=memref.drop-initialisation site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: memref.alloca
// CHECK-NEXT: memref.load
func.func @example(%start: i32, %at: index) -> i32 {
  // expected-remark @below {{site 0: failing}}
  %counts = memref.alloca() : memref<4xi32>
  affine.for %i = 0 to 4 {
    affine.store %start, %counts[%i] : memref<4xi32>
  }
  %count = memref.load %counts[%at] : memref<4xi32>
  return %count : i32
}

func.func @overwritten(%start: i32, %source: memref<4xi32>) {
  // expected-remark @below {{site 1: preserving}}
  %scratch = memref.alloca() : memref<4xi32>
  linalg.fill ins(%start : i32) outs(%scratch : memref<4xi32>)
  memref.copy %source, %scratch : memref<4xi32> to memref<4xi32>
  return
}

func.func @no_site_when_the_loop_writes_more(%start: i32, %out: memref<4xi32>) {
  %scratch = memref.alloca() : memref<4xi32>
  affine.for %i = 0 to 4 {
    affine.store %start, %scratch[%i] : memref<4xi32>
    affine.store %start, %out[%i] : memref<4xi32>
  }
  memref.copy %scratch, %out : memref<4xi32> to memref<4xi32>
  return
}
