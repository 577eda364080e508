// Counts bytes into eight bins by their top three bits and returns the fullest bin's count.
func.func @byte_histogram(%data: memref<3x7xi8>, %bins: memref<8xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %c5_i8 = arith.constant 5 : i8
  %c1_i32 = arith.constant 1 : i32
  %c3_i32 = arith.constant 3 : i32
  scf.for %b = %c0 to %c8 step %c1 {
    memref.store %c0_i32, %bins[%b] : memref<8xi32>
  }
  scf.for %i = %c0 to %c3 step %c1 {
    scf.for %j = %c0 to %c7 step %c1 {
      %byte = memref.load %data[%i, %j] : memref<3x7xi8>
      %top = arith.shrui %byte, %c5_i8 : i8
      %bin = arith.index_castui %top : i8 to index
      %count = memref.load %bins[%bin] : memref<8xi32>
      %more = arith.addi %count, %c1_i32 : i32
      memref.store %more, %bins[%bin] : memref<8xi32>
    }
  }
  %fullest = scf.for %b = %c0 to %c8 step %c1 iter_args(%best = %c0_i32) -> (i32) {
    %count = memref.load %bins[%b] : memref<8xi32>
    %larger = arith.maxsi %best, %count : i32
    scf.yield %larger : i32
  }
  %crowded = arith.cmpi sge, %fullest, %c3_i32 : i32
  cf.assert %crowded, "check failed"
  return %fullest : i32
}
