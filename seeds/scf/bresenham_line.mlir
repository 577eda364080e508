// Draws a line on an 8x8 bitboard between two squares, each given by the low six bits of a byte.
func.func @bresenham_line(%from: i8, %to: i8) -> i64 {
  %c7_i32 = arith.constant 7 : i32
  %c3_i32 = arith.constant 3 : i32
  %c8_i32 = arith.constant 8 : i32
  %c0_i32 = arith.constant 0 : i32
  %cm1_i32 = arith.constant -1 : i32
  %c1_i32 = arith.constant 1 : i32
  %c0_i64 = arith.constant 0 : i64
  %c64_i32 = arith.constant 64 : i32
  %c1_i64 = arith.constant 1 : i64
  %c2_i32 = arith.constant 2 : i32
  %start = arith.extsi %from : i8 to i32
  %end = arith.extui %to : i8 to i32
  %x0 = arith.andi %start, %c7_i32 : i32
  %start_row = arith.shrsi %start, %c3_i32 : i32
  %y0 = arith.andi %start_row, %c7_i32 : i32
  %x1 = arith.remsi %end, %c8_i32 : i32
  %end_row = arith.divsi %end, %c8_i32 : i32
  %y1 = arith.andi %end_row, %c7_i32 : i32
  %run = arith.subi %x1, %x0 : i32
  %rise = arith.subi %y1, %y0 : i32
  %dx = math.absi %run : i32
  %dy = math.absi %rise : i32
  %leftward = arith.cmpi slt, %run, %c0_i32 : i32
  %downward = arith.cmpi slt, %rise, %c0_i32 : i32
  %sx = arith.select %leftward, %cm1_i32, %c1_i32 : i32
  %sy = arith.select %downward, %cm1_i32, %c1_i32 : i32
  %steps = arith.maxsi %dx, %dy : i32
  %count = arith.addi %steps, %c1_i32 : i32
  %first_error = arith.subi %dx, %dy : i32
  %neg_dy = arith.subi %c0_i32, %dy : i32
  %board, %last_x, %last_y, %last_error = scf.for %i = %c0_i32 to %count step %c1_i32 iter_args(%bits = %c0_i64, %x = %x0, %y = %y0, %error = %first_error) -> (i64, i32, i32, i32) : i32 {
    %row = arith.muli %y, %c8_i32 : i32
    %square = arith.ori %row, %x : i32
    %on_board = arith.cmpi ult, %square, %c64_i32 : i32
    cf.assert %on_board, "check failed"
    %place = arith.extsi %square : i32 to i64
    %bit = arith.shli %c1_i64, %place : i64
    %drawn = arith.ori %bits, %bit : i64
    %twice = arith.muli %error, %c2_i32 : i32
    %step_x = arith.cmpi sgt, %twice, %neg_dy : i32
    %step_y = arith.cmpi slt, %twice, %dx : i32
    %next_x, %partial = scf.if %step_x -> (i32, i32) {
      %moved = arith.addi %x, %sx : i32
      %less = arith.subi %error, %dy : i32
      scf.yield %moved, %less : i32, i32
    } else {
      scf.yield %x, %error : i32, i32
    }
    %next_y, %next_error = scf.if %step_y -> (i32, i32) {
      %moved = arith.addi %y, %sy : i32
      %more = arith.addi %partial, %dx : i32
      scf.yield %moved, %more : i32, i32
    } else {
      scf.yield %y, %partial : i32, i32
    }
    scf.yield %drawn, %next_x, %next_y, %next_error : i64, i32, i32, i32
  }
  return %board : i64
}
