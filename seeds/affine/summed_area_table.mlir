// Turns a matrix into its summed-area table in place and returns the sum of an inner rectangle.
func.func @summed_area_table(%table: memref<5x6xi32>) -> i32 {
  affine.for %i = 0 to 5 {
    affine.for %j = 1 to 6 {
      %left = affine.load %table[%i, %j - 1] : memref<5x6xi32>
      %here = affine.load %table[%i, %j] : memref<5x6xi32>
      %sum = arith.addi %left, %here : i32
      affine.store %sum, %table[%i, %j] : memref<5x6xi32>
    }
  }
  affine.for %i = 1 to 5 {
    affine.for %j = 0 to 6 {
      %above = affine.load %table[%i - 1, %j] : memref<5x6xi32>
      %here = affine.load %table[%i, %j] : memref<5x6xi32>
      %sum = arith.addi %above, %here : i32
      affine.store %sum, %table[%i, %j] : memref<5x6xi32>
    }
  }
  %whole = affine.load %table[3, 4] : memref<5x6xi32>
  %top = affine.load %table[0, 4] : memref<5x6xi32>
  %side = affine.load %table[3, 1] : memref<5x6xi32>
  %corner = affine.load %table[0, 1] : memref<5x6xi32>
  %lower = arith.subi %whole, %top : i32
  %inner = arith.subi %lower, %side : i32
  %area = arith.addi %inner, %corner : i32
  return %area : i32
}
