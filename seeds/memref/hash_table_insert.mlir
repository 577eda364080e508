// Inserts five keys into an empty seven-slot table by linear probing and counts the collisions.
func.func @hash_table_insert(%keys: memref<5xi16>, %table: memref<7xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c1 = arith.constant 1 : index
  %cm1_i32 = arith.constant -1 : i32
  %c0_i32 = arith.constant 0 : i32
  %c5 = arith.constant 5 : index
  %c31_i32 = arith.constant 31 : i32
  %c7_i32 = arith.constant 7 : i32
  %c1_i32 = arith.constant 1 : i32
  %c10_i32 = arith.constant 10 : i32
  scf.for %slot = %c0 to %c7 step %c1 {
    memref.store %cm1_i32, %table[%slot] : memref<7xi32>
  }
  %collisions = scf.for %i = %c0 to %c5 step %c1 iter_args(%total = %c0_i32) -> (i32) {
    %code = memref.load %keys[%i] : memref<5xi16>
    %key = arith.extui %code : i16 to i32
    %mixed = arith.muli %key, %c31_i32 : i32
    %hash = arith.remsi %mixed, %c7_i32 : i32
    %home = arith.index_cast %hash : i32 to index
    %free, %probes = scf.while (%slot = %home, %count = %total) : (index, i32) -> (index, i32) {
      %held = memref.load %table[%slot] : memref<7xi32>
      %used = arith.cmpi sge, %held, %c0_i32 : i32
      %other = arith.cmpi ne, %held, %key : i32
      %blocked = arith.andi %used, %other : i1
      scf.condition(%blocked) %slot, %count : index, i32
    } do {
    ^bb0(%slot: index, %count: i32):
      %after = arith.addi %slot, %c1 : index
      %wrapped = arith.remui %after, %c7 : index
      %more = arith.addi %count, %c1_i32 : i32
      scf.yield %wrapped, %more : index, i32
    }
    memref.store %key, %table[%free] : memref<7xi32>
    scf.yield %probes : i32
  }
  %bounded = arith.cmpi sle, %collisions, %c10_i32 : i32
  cf.assert %bounded, "check failed"
  return %collisions : i32
}
