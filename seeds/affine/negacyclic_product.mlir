// The product of two polynomials modulo x^4 + 1 and 17, with unsigned byte coefficients.
func.func @negacyclic_product(%a: memref<4xi8>, %b: memref<4xi8>, %result: memref<4xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %c17_i32 = arith.constant 17 : i32
  %c51_i32 = arith.constant 51 : i32
  %full = memref.alloca() : memref<8xi32>
  affine.for %k = 0 to 8 {
    affine.store %c0_i32, %full[%k] : memref<8xi32>
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %left = affine.load %a[%i] : memref<4xi8>
      %right = affine.load %b[%j] : memref<4xi8>
      %left_wide = arith.extui %left : i8 to i32
      %right_wide = arith.extui %right : i8 to i32
      %product = arith.muli %left_wide, %right_wide : i32
      %term = arith.remsi %product, %c17_i32 : i32
      %acc = affine.load %full[%i + %j] : memref<8xi32>
      %sum = arith.addi %acc, %term : i32
      affine.store %sum, %full[%i + %j] : memref<8xi32>
    }
  }
  affine.for %k = 0 to 4 {
    %low = affine.load %full[%k] : memref<8xi32>
    %high = affine.load %full[%k + 4] : memref<8xi32>
    %difference = arith.subi %low, %high : i32
    affine.store %difference, %result[%k] : memref<4xi32>
  }
  affine.for %k = 0 to 4 {
    %difference = affine.load %result[%k] : memref<4xi32>
    %lifted = arith.addi %difference, %c51_i32 : i32
    %reduced = arith.remsi %lifted, %c17_i32 : i32
    affine.store %reduced, %result[%k] : memref<4xi32>
  }
  return
}
