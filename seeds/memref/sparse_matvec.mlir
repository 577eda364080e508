// Multiplies a sparse matrix, with three entries a row and wrapped column numbers, by a vector.
func.func @sparse_matvec(%values: memref<4x3xf32>, %columns: memref<4x3xi8>, %x: memref<6xf32>, %y: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %c3 = arith.constant 3 : index
  %c6_i8 = arith.constant 6 : i8
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %zero, %y[%i] : memref<4xf32>
  }
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %k = %c0 to %c3 step %c1 {
      %code = memref.load %columns[%i, %k] : memref<4x3xi8>
      %wrapped = arith.remui %code, %c6_i8 : i8
      %j = arith.index_cast %wrapped : i8 to index
      %entry = memref.load %values[%i, %k] : memref<4x3xf32>
      %factor = memref.load %x[%j] : memref<6xf32>
      %term = arith.mulf %entry, %factor : f32
      %acc = memref.load %y[%i] : memref<4xf32>
      %sum = arith.addf %acc, %term : f32
      memref.store %sum, %y[%i] : memref<4xf32>
    }
  }
  return
}
