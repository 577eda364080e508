// One generation of Conway's Life on a torus; a cell is alive if its low bit is set.
func.func @life_on_torus(%cells: memref<5x6xi8>, %next: memref<5x6xi8>) {
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %c3_i8 = arith.constant 3 : i8
  affine.for %i = 0 to 5 {
    affine.for %j = 0 to 6 {
      %block = affine.for %di = 0 to 3 iter_args(%outer = %c0_i8) -> (i8) {
        %row = affine.for %dj = 0 to 3 iter_args(%acc = %outer) -> (i8) {
          %cell = affine.load %cells[(%i + %di + 4) mod 5, (%j + %dj + 5) mod 6] : memref<5x6xi8>
          %bit = arith.andi %cell, %c1_i8 : i8
          %sum = arith.addi %acc, %bit : i8
          affine.yield %sum : i8
        }
        affine.yield %row : i8
      }
      %centre = affine.load %cells[%i, %j] : memref<5x6xi8>
      %alive = arith.andi %centre, %c1_i8 : i8
      %neighbours = arith.subi %block, %alive : i8
      %merged = arith.ori %neighbours, %alive : i8
      %lives = arith.cmpi eq, %merged, %c3_i8 : i8
      %state = arith.extui %lives : i1 to i8
      affine.store %state, %next[%i, %j] : memref<5x6xi8>
    }
  }
  return
}
