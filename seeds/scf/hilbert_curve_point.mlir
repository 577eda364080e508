// The point at a distance along the Hilbert curve of a 256 by 256 grid.
func.func @hilbert_curve_point(%distance: i16) -> (i32, i32) {
  %c0_i32 = arith.constant 0 : i32
  %c16_i32 = arith.constant 16 : i32
  %c2_i32 = arith.constant 2 : i32
  %c1_i32 = arith.constant 1 : i32
  %d = arith.extui %distance : i16 to i32
  %column, %row = scf.for %level = %c0_i32 to %c16_i32 step %c2_i32 iter_args(%x = %c0_i32, %y = %c0_i32) -> (i32, i32) : i32 {
    %order = arith.divsi %level, %c2_i32 : i32
    %size = arith.shli %c1_i32, %order : i32
    %quadrant = arith.shrui %d, %level : i32
    %upper = arith.shrsi %quadrant, %c1_i32 : i32
    %right = arith.andi %upper, %c1_i32 : i32
    %grey = arith.xori %quadrant, %right : i32
    %up = arith.andi %grey, %c1_i32 : i32
    %is_low = arith.cmpi eq, %up, %c0_i32 : i32
    %turned_x, %turned_y = scf.if %is_low -> (i32, i32) {
      %edge = arith.subi %size, %c1_i32 : i32
      %mirror = arith.muli %edge, %right : i32
      %mirrored_x = arith.xori %x, %mirror : i32
      %mirrored_y = arith.xori %y, %mirror : i32
      scf.yield %mirrored_y, %mirrored_x : i32, i32
    } else {
      scf.yield %x, %y : i32, i32
    }
    %x_offset = arith.muli %size, %right : i32
    %y_offset = arith.shli %up, %order : i32
    %next_x = arith.addi %turned_x, %x_offset : i32
    %next_y = arith.ori %turned_y, %y_offset : i32
    scf.yield %next_x, %next_y : i32, i32
  }
  return %column, %row : i32, i32
}
