// Each pass makes one edit when it is given no options.

// RUN: mascod-opt %s -o %t.seed
// RUN: mascod-opt %s --mutate-syntactic -o %t && not diff %t.seed %t > /dev/null && mlir-opt %t -o /dev/null
// RUN: mascod-opt %s --mutate-parameter -o %t && not diff %t.seed %t > /dev/null && mlir-opt %t -o /dev/null
// RUN: mascod-opt %s --mutate-operator -o %t && not diff %t.seed %t > /dev/null && mlir-opt %t -o /dev/null
// RUN: mascod-opt %s --mutate-structural -o %t && not diff %t.seed %t > /dev/null && mlir-opt %t -o /dev/null
// RUN: mascod-opt %s --mutate-failure -o %t && not diff %t.seed %t > /dev/null
// RUN: FileCheck %s < %t

// CHECK: func.func @scale(
func.func @scale(%buffer: memref<8xi32>, %offset: i32) {
  %three = arith.constant 3 : i32
  affine.for %i = 0 to 8 {
    %old = affine.load %buffer[%i] : memref<8xi32>
    %scaled = arith.muli %old, %three : i32
    %new = arith.subi %scaled, %offset : i32
    affine.store %new, %buffer[%i] : memref<8xi32>
  }
  return
}
