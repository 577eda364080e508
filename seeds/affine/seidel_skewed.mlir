// An in-place smoothing sweep that reads the upper-right and left neighbours, then a halving pass.
func.func @seidel_skewed(%grid: memref<5x7xi32>) {
  %c2_i32 = arith.constant 2 : i32
  affine.for %i = 1 to 5 {
    affine.for %j = 1 to 6 {
      %diagonal = affine.load %grid[%i - 1, %j + 1] : memref<5x7xi32>
      %left = affine.load %grid[%i, %j - 1] : memref<5x7xi32>
      %here = affine.load %grid[%i, %j] : memref<5x7xi32>
      %doubled = arith.muli %here, %c2_i32 : i32
      %around = arith.addi %diagonal, %left : i32
      %sum = arith.addi %around, %doubled : i32
      %mean = arith.shrsi %sum, %c2_i32 : i32
      affine.store %mean, %grid[%i, %j] : memref<5x7xi32>
    }
  }
  affine.for %i = 1 to 5 {
    affine.for %j = 1 to 6 {
      %here = affine.load %grid[%i, %j] : memref<5x7xi32>
      %halved = arith.divsi %here, %c2_i32 : i32
      affine.store %halved, %grid[%i, %j] : memref<5x7xi32>
    }
  }
  return
}
