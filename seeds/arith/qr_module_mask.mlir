// Whether QR masks 2, 4 and 7 flip a module of a 177-wide symbol, one bit each, and its row.
func.func @qr_module_mask(%module: i16) -> (i32, i32) {
  %c177_i32 = arith.constant 177 : i32
  %c3_i32 = arith.constant 3 : i32
  %c0_i32 = arith.constant 0 : i32
  %c2_i32 = arith.constant 2 : i32
  %c1_i32 = arith.constant 1 : i32
  %c4_i32 = arith.constant 4 : i32
  %position = arith.extui %module : i16 to i32
  %row = arith.divui %position, %c177_i32 : i32
  %column = arith.remui %position, %c177_i32 : i32
  %column_phase = arith.remsi %column, %c3_i32 : i32
  %stripes = arith.cmpi eq, %column_phase, %c0_i32 : i32
  %band = arith.divsi %row, %c2_i32 : i32
  %block = arith.divui %column, %c3_i32 : i32
  %cell = arith.addi %band, %block : i32
  %cell_parity = arith.andi %cell, %c1_i32 : i32
  %checks = arith.cmpi eq, %cell_parity, %c0_i32 : i32
  %product = arith.muli %row, %column : i32
  %product_phase = arith.remui %product, %c3_i32 : i32
  %diagonal = arith.addi %row, %column : i32
  %mixed = arith.addi %diagonal, %product_phase : i32
  %mixed_parity = arith.remsi %mixed, %c2_i32 : i32
  %meadow = arith.cmpi eq, %mixed_parity, %c0_i32 : i32
  %first = arith.extui %stripes : i1 to i32
  %second = arith.select %checks, %c2_i32, %c0_i32 : i32
  %third = arith.select %meadow, %c4_i32, %c0_i32 : i32
  %partial = arith.ori %first, %second : i32
  %flags = arith.xori %partial, %third : i32
  return %flags, %row : i32, i32
}
