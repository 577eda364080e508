// Stein's greatest common divisor of two unsigned bytes.
func.func @binary_gcd(%a: i8, %b: i8) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %x = arith.extui %a : i8 to i32
  %y = arith.extui %b : i8 to i32
  %either = arith.ori %x, %y : i32
  %smaller = arith.minsi %x, %y : i32
  %trivial = arith.cmpi eq, %smaller, %c0_i32 : i32
  cf.cond_br %trivial, ^done(%either : i32), ^start
^start:
  %twos = math.cttz %either : i32
  %x_twos = math.cttz %x : i32
  %x_odd = arith.shrsi %x, %x_twos : i32
  cf.br ^loop(%x_odd, %y : i32, i32)
^loop(%u: i32, %v: i32):
  %v_twos = math.cttz %v : i32
  %v_odd = arith.shrui %v, %v_twos : i32
  %low = arith.minui %u, %v_odd : i32
  %high = arith.maxsi %u, %v_odd : i32
  %gap = arith.subi %high, %low : i32
  %more = arith.cmpi sgt, %gap, %c0_i32 : i32
  cf.cond_br %more, ^loop(%low, %gap : i32, i32), ^finish
^finish:
  %scaled = arith.shli %low, %twos : i32
  cf.br ^done(%scaled : i32)
^done(%gcd: i32):
  return %gcd : i32
}
