// A stable counting sort of eight bytes by their low two bits.
func.func @counting_sort(%data: memref<8xi8>, %sorted: memref<8xi8>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c3_i8 = arith.constant 3 : i8
  %c4_i8 = arith.constant 4 : i8
  %slots = memref.alloca() : memref<4xindex>
  scf.for %key = %c0 to %c4 step %c1 {
    memref.store %c0, %slots[%key] : memref<4xindex>
  }
  scf.for %i = %c0 to %c8 step %c1 {
    %item = memref.load %data[%i] : memref<8xi8>
    %bits = arith.andi %item, %c3_i8 : i8
    %key = arith.index_cast %bits : i8 to index
    %count = memref.load %slots[%key] : memref<4xindex>
    %more = arith.addi %count, %c1 : index
    memref.store %more, %slots[%key] : memref<4xindex>
  }
  %total = scf.for %key = %c0 to %c4 step %c1 iter_args(%start = %c0) -> (index) {
    %count = memref.load %slots[%key] : memref<4xindex>
    memref.store %start, %slots[%key] : memref<4xindex>
    %end = arith.addi %start, %count : index
    scf.yield %end : index
  }
  %complete = arith.cmpi eq, %total, %c8 : index
  cf.assert %complete, "check failed"
  scf.for %i = %c0 to %c8 step %c1 {
    %item = memref.load %data[%i] : memref<8xi8>
    %bits = arith.remui %item, %c4_i8 : i8
    %key = arith.index_cast %bits : i8 to index
    %slot = memref.load %slots[%key] : memref<4xindex>
    memref.store %item, %sorted[%slot] : memref<8xi8>
    %next = arith.addi %slot, %c1 : index
    memref.store %next, %slots[%key] : memref<4xindex>
  }
  return
}
