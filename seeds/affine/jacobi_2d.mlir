// Two Jacobi sweeps over the interior of a grid, through a scratch copy.
func.func @jacobi_2d(%grid: memref<6x6xf32>) {
  %quarter = arith.constant 0.25 : f32
  %next = memref.alloca() : memref<6x6xf32>
  affine.for %t = 0 to 2 {
    affine.for %i = 1 to 5 {
      affine.for %j = 1 to 5 {
        %north = affine.load %grid[%i - 1, %j] : memref<6x6xf32>
        %south = affine.load %grid[%i + 1, %j] : memref<6x6xf32>
        %west = affine.load %grid[%i, %j - 1] : memref<6x6xf32>
        %east = affine.load %grid[%i, %j + 1] : memref<6x6xf32>
        %vertical = arith.addf %north, %south : f32
        %horizontal = arith.addf %west, %east : f32
        %sum = arith.addf %vertical, %horizontal : f32
        %mean = arith.mulf %sum, %quarter : f32
        affine.store %mean, %next[%i, %j] : memref<6x6xf32>
      }
    }
    affine.for %i = 1 to 5 {
      affine.for %j = 1 to 5 {
        %value = affine.load %next[%i, %j] : memref<6x6xf32>
        affine.store %value, %grid[%i, %j] : memref<6x6xf32>
      }
    }
  }
  return
}
