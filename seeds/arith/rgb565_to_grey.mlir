// Expands an RGB565 pixel to eight bits a channel and takes its BT.601 luma.
func.func @rgb565_to_grey(%pixel: i16) -> i8 {
  %c11_i32 = arith.constant 11 : i32
  %c31_i32 = arith.constant 31 : i32
  %c5_i32 = arith.constant 5 : i32
  %c63_i32 = arith.constant 63 : i32
  %c3_i32 = arith.constant 3 : i32
  %c2_i32 = arith.constant 2 : i32
  %c4_i32 = arith.constant 4 : i32
  %c16_i32 = arith.constant 16 : i32
  %c33_i32 = arith.constant 33 : i32
  %c77_i32 = arith.constant 77 : i32
  %c150_i32 = arith.constant 150 : i32
  %c29_i32 = arith.constant 29 : i32
  %c128_i32 = arith.constant 128 : i32
  %c8_i32 = arith.constant 8 : i32
  %c255_i32 = arith.constant 255 : i32
  %wide = arith.extsi %pixel : i16 to i32
  %red_moved = arith.shrsi %wide, %c11_i32 : i32
  %red5 = arith.andi %red_moved, %c31_i32 : i32
  %green_moved = arith.shrui %wide, %c5_i32 : i32
  %green6 = arith.andi %green_moved, %c63_i32 : i32
  %blue5 = arith.andi %wide, %c31_i32 : i32
  %red_high = arith.shli %red5, %c3_i32 : i32
  %red_low = arith.shrui %red5, %c2_i32 : i32
  %red = arith.ori %red_high, %red_low : i32
  %green_high = arith.muli %green6, %c4_i32 : i32
  %green_low = arith.divsi %green6, %c16_i32 : i32
  %green = arith.addi %green_high, %green_low : i32
  %blue_spread = arith.muli %blue5, %c33_i32 : i32
  %blue = arith.shrsi %blue_spread, %c2_i32 : i32
  %red_part = arith.muli %red, %c77_i32 : i32
  %green_part = arith.muli %green, %c150_i32 : i32
  %blue_part = arith.muli %blue, %c29_i32 : i32
  %partial = arith.addi %red_part, %green_part : i32
  %sum = arith.addi %partial, %blue_part : i32
  %rounded = arith.addi %sum, %c128_i32 : i32
  %luma = arith.shrsi %rounded, %c8_i32 : i32
  %capped = arith.minsi %luma, %c255_i32 : i32
  %grey = arith.trunci %capped : i32 to i8
  return %grey : i8
}
