// Adds the outer product of two vectors to a matrix, in tiles of three rows that do not divide it.
func.func @tiled_outer_update(%u: memref<7xi32>, %v: memref<4xi32>, %matrix: memref<7x4xi32>) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c3 = arith.constant 3 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %tile = %c0 to %c7 step %c3 {
    %tile_end = arith.addi %tile, %c3 : index
    %end = arith.minsi %tile_end, %c7 : index
    scf.for %i = %tile to %end step %c1 {
      scf.for %j = %c0 to %c4 step %c1 {
        %left = memref.load %u[%i] : memref<7xi32>
        %right = memref.load %v[%j] : memref<4xi32>
        %product = arith.muli %left, %right : i32
        %old = memref.load %matrix[%i, %j] : memref<7x4xi32>
        %sum = arith.addi %old, %product : i32
        memref.store %sum, %matrix[%i, %j] : memref<7x4xi32>
      }
    }
  }
  return
}
