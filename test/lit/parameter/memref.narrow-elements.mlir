// RUN: mascod-opt %s --mutate-parameter="operator=memref.narrow-elements list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=memref.narrow-elements site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: memref.alloca() : memref<3x4xi8>
// CHECK-NEXT: arith.trunci
// CHECK-NEXT: affine.store
// CHECK-NEXT: affine.load
// CHECK-NEXT: arith.extsi
func.func @example(%byte: i8) -> i32 {
  %x = arith.extsi %byte : i8 to i32
  // expected-remark @below {{site 0: preserving i32->i8 extsi}}
  // expected-remark @below {{site 1: changing i32->i8 extui}}
  // expected-remark @below {{site 2: preserving i32->i16 extsi}}
  // expected-remark @below {{site 3: changing i32->i16 extui}}
  %scratch = memref.alloca() : memref<3x4xi32>
  affine.store %x, %scratch[1, 2] : memref<3x4xi32>
  %y = affine.load %scratch[1, 2] : memref<3x4xi32>
  return %y : i32
}

func.func @no_site_with_a_view(%x: i32) -> i32 {
  %scratch = memref.alloca() : memref<3x4xi32>
  affine.store %x, %scratch[1, 2] : memref<3x4xi32>
  %view = memref.cast %scratch : memref<3x4xi32> to memref<?x4xi32>
  %y = affine.load %scratch[1, 2] : memref<3x4xi32>
  return %y : i32
}
