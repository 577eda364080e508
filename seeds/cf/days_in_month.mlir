// The length of a month (taken modulo 12, January is 0) in the year 1900 plus an unsigned byte.
func.func @days_in_month(%years: i8, %month: i8) -> i32 {
  %c1900_i32 = arith.constant 1900 : i32
  %c12_i32 = arith.constant 12 : i32
  %c3_i32 = arith.constant 3 : i32
  %c0_i32 = arith.constant 0 : i32
  %c28_i32 = arith.constant 28 : i32
  %c100_i32 = arith.constant 100 : i32
  %c29_i32 = arith.constant 29 : i32
  %c400_i32 = arith.constant 400 : i32
  %c7_i32 = arith.constant 7 : i32
  %c2_i32 = arith.constant 2 : i32
  %c31_i32 = arith.constant 31 : i32
  %offset = arith.extui %years : i8 to i32
  %year = arith.addi %offset, %c1900_i32 : i32
  %wide = arith.extui %month : i8 to i32
  %which = arith.remsi %wide, %c12_i32 : i32
  cf.switch %which : i32, [
    default: ^other,
    0: ^other,
    1: ^february
  ]
^february:
  %by_four = arith.andi %year, %c3_i32 : i32
  %is_fourth = arith.cmpi eq, %by_four, %c0_i32 : i32
  cf.cond_br %is_fourth, ^century, ^done(%c28_i32 : i32)
^century:
  %by_hundred = arith.remsi %year, %c100_i32 : i32
  %is_plain = arith.cmpi ne, %by_hundred, %c0_i32 : i32
  cf.cond_br %is_plain, ^done(%c29_i32 : i32), ^era
^era:
  %by_era = arith.remui %year, %c400_i32 : i32
  %is_era = arith.cmpi eq, %by_era, %c0_i32 : i32
  %length = arith.select %is_era, %c29_i32, %c28_i32 : i32
  cf.br ^done(%length : i32)
^other:
  %phase = arith.remui %which, %c7_i32 : i32
  %short = arith.remsi %phase, %c2_i32 : i32
  %regular = arith.subi %c31_i32, %short : i32
  cf.br ^done(%regular : i32)
^done(%days: i32):
  return %days : i32
}
