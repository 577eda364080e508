// The PNG Paeth filter of a pixel, given its left, upper and upper-left neighbours.
func.func private @distance(%a: i32, %b: i32) -> i32 {
  %larger = arith.maxsi %a, %b : i32
  %smaller = arith.minsi %a, %b : i32
  %gap = arith.subi %larger, %smaller : i32
  return %gap : i32
}

func.func private @predict(%left: i32, %up: i32, %corner: i32) -> i32 {
  %sum = arith.addi %left, %up : i32
  %estimate = arith.subi %sum, %corner : i32
  %to_left = call @distance(%estimate, %left) : (i32, i32) -> i32
  %to_up = call @distance(%estimate, %up) : (i32, i32) -> i32
  %to_corner = call @distance(%estimate, %corner) : (i32, i32) -> i32
  %beats_up = arith.cmpi sle, %to_left, %to_up : i32
  %beats_corner = arith.cmpi sle, %to_left, %to_corner : i32
  %left_wins = arith.andi %beats_up, %beats_corner : i1
  %up_wins = arith.cmpi ule, %to_up, %to_corner : i32
  %other = arith.select %up_wins, %up, %corner : i32
  %prediction = arith.select %left_wins, %left, %other : i32
  return %prediction : i32
}

func.func @paeth_predictor(%pixel: i8, %left: i8, %up: i8, %corner: i8) -> i8 {
  %left_wide = arith.extui %left : i8 to i32
  %up_wide = arith.extui %up : i8 to i32
  %corner_wide = arith.extui %corner : i8 to i32
  %prediction = call @predict(%left_wide, %up_wide, %corner_wide) : (i32, i32, i32) -> i32
  %narrow = arith.trunci %prediction : i32 to i8
  %residual = arith.subi %pixel, %narrow : i8
  return %residual : i8
}
