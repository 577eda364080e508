// RUN: mascod-opt %s --mutate-failure="operator=loop.extend-range list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=loop.extend-range site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: affine.for %{{.*}} = 1 to 5
func.func @example(%buffer: memref<4xi32>, %a: i32) {
  // expected-remark @below {{site 0: failing upper+1}}
  // expected-remark @below {{site 1: changing lower-1}}
  affine.for %i = 1 to 4 {
    affine.store %a, %buffer[%i] : memref<4xi32>
  }
  return
}

func.func @step_skips_the_new_index(%buffer: memref<5xi32>, %a: i32) {
  // expected-remark @below {{site 2: preserving upper+1}}
  affine.for %i = 0 to 5 step 2 {
    affine.store %a, %buffer[%i] : memref<5xi32>
  }
  return
}

func.func @through_arithmetic(%buffer: memref<5xi32>, %a: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  // expected-remark @below {{site 3: failing upper+1}}
  // expected-remark @below {{site 4: changing lower-1}}
  scf.for %i = %c0 to %c4 step %c1 {
    %next = arith.addi %i, %c1 : index
    memref.store %a, %buffer[%next] : memref<5xi32>
  }
  return
}

func.func @no_site_when_the_index_reaches_no_access(%buffer: memref<4xi32>, %a: i32) {
  affine.for %i = 0 to 4 {
    affine.store %a, %buffer[0] : memref<4xi32>
  }
  return
}
