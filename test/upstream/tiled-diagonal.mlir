module {
  func.func @seidel_skewed(%grid: memref<5x7xi32>) {
    affine.for %i = 1 to 5 {
      affine.for %j = 1 to 6 {
        %diagonal = affine.load %grid[%i - 1, %j + 1] : memref<5x7xi32>
        affine.store %diagonal, %grid[%i, %j] : memref<5x7xi32>
      }
    }
    return
  }
}
