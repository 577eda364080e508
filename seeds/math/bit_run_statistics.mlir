// The span from lowest to highest set bit of a word, its runs of ones, and their mean length.
func.func @bit_run_statistics(%x: i16) -> (i16, i16, i16) {
  %c16_i16 = arith.constant 16 : i16
  %c0_i16 = arith.constant 0 : i16
  %c1_i16 = arith.constant 1 : i16
  %cm1_i16 = arith.constant -1 : i16
  %leading = math.ctlz %x : i16
  %trailing = math.cttz %x : i16
  %margins = arith.addi %leading, %trailing : i16
  %raw_span = arith.subi %c16_i16, %margins : i16
  %span = arith.maxsi %raw_span, %c0_i16 : i16
  %ones = math.ctpop %x : i16
  %moved = arith.shli %x, %c1_i16 : i16
  %inverted = arith.xori %moved, %cm1_i16 : i16
  %starts = arith.andi %x, %inverted : i16
  %runs = math.ctpop %starts : i16
  %divisor = arith.maxui %runs, %c1_i16 : i16
  %mean = arith.divsi %ones, %divisor : i16
  %fits = arith.cmpi sle, %ones, %span : i16
  cf.assert %fits, "check failed"
  return %span, %runs, %mean : i16, i16, i16
}
