// Moves the positive items of a buffer of any length to its front, zeroes the rest and counts them.
func.func @compact_positive(%data: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %length = memref.dim %data, %c0 : memref<?xi32>
  %kept = scf.for %i = %c0 to %length step %c1 iter_args(%slot = %c0) -> (index) {
    %item = memref.load %data[%i] : memref<?xi32>
    %keep = arith.cmpi sgt, %item, %c0_i32 : i32
    %next = scf.if %keep -> index {
      memref.store %item, %data[%slot] : memref<?xi32>
      %advanced = arith.addi %slot, %c1 : index
      scf.yield %advanced : index
    } else {
      scf.yield %slot : index
    }
    scf.yield %next : index
  }
  scf.for %i = %kept to %length step %c1 {
    memref.store %c0_i32, %data[%i] : memref<?xi32>
  }
  %count = arith.index_cast %kept : index to i32
  return %count : i32
}
