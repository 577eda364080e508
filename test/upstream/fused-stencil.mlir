module {
  func.func @jacobi_2d(%grid: memref<6x6xf32>, %next: memref<6x6xf32>, %j: index, %j_0: index) {
    affine.for %i = 1 to 5 {
      %north = affine.load %grid[%i - 1, %j] : memref<6x6xf32>
      affine.store %north, %next[%i, %j] : memref<6x6xf32>
    }
    affine.for %i = 1 to 5 {
      %value = affine.load %next[%i, %j_0] : memref<6x6xf32>
      affine.store %value, %grid[%i, %j_0] : memref<6x6xf32>
    }
    return
  }
}
