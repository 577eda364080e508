// Corrects one flipped bit of a Hamming(7,4) code word and returns its data and syndrome.
func.func @hamming_correct(%word: i8) -> (i8, i8) {
  %c127_i8 = arith.constant 127 : i8
  %c3_i8 = arith.constant 3 : i8
  %c1_i8 = arith.constant 1 : i8
  %c14_i8 = arith.constant 14 : i8
  %c10_i8 = arith.constant 10 : i8
  %c2_i8 = arith.constant 2 : i8
  %c4_i8 = arith.constant 4 : i8
  %code = arith.andi %word, %c127_i8 : i8
  %high = arith.shrui %code, %c3_i8 : i8
  %low = arith.shli %code, %c1_i8 : i8
  %low_group = arith.andi %low, %c14_i8 : i8
  %folded = arith.xori %high, %low_group : i8
  %odd_places = arith.andi %folded, %c10_i8 : i8
  %odd_moved = arith.shrui %odd_places, %c2_i8 : i8
  %odd_mix = arith.xori %odd_places, %odd_moved : i8
  %odd_bit = arith.shrsi %odd_mix, %c1_i8 : i8
  %check1 = arith.andi %odd_bit, %c1_i8 : i8
  %upper_places = arith.shrui %folded, %c2_i8 : i8
  %upper_moved = arith.shrui %folded, %c3_i8 : i8
  %upper_mix = arith.xori %upper_places, %upper_moved : i8
  %upper_bit = arith.andi %upper_mix, %c1_i8 : i8
  %check2 = arith.muli %upper_bit, %c2_i8 : i8
  %high_moved = arith.shrsi %high, %c2_i8 : i8
  %high_pairs = arith.xori %high, %high_moved : i8
  %pair_moved = arith.shrui %high_pairs, %c1_i8 : i8
  %high_mix = arith.addi %high_pairs, %pair_moved : i8
  %high_bit = arith.shli %high_mix, %c2_i8 : i8
  %check4 = arith.andi %high_bit, %c4_i8 : i8
  %partial = arith.ori %check1, %check2 : i8
  %syndrome = arith.addi %partial, %check4 : i8
  %marker = arith.shli %c1_i8, %syndrome : i8
  %flip = arith.shrui %marker, %c1_i8 : i8
  %fixed = arith.xori %code, %flip : i8
  %first_moved = arith.shrui %fixed, %c2_i8 : i8
  %first = arith.andi %first_moved, %c1_i8 : i8
  %rest_moved = arith.shrsi %fixed, %c3_i8 : i8
  %rest = arith.andi %rest_moved, %c14_i8 : i8
  %data = arith.ori %rest, %first : i8
  return %data, %syndrome : i8, i8
}
