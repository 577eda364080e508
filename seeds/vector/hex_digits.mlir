// The four upper-case ASCII hexadecimal digits of a word, and their exclusive or.
func.func @hex_digits(%word: i16) -> (vector<4xi8>, i8) {
  %c15_i16_splat = arith.constant dense<15> : vector<4xi16>
  %c9_i16_splat = arith.constant dense<9> : vector<4xi16>
  %c48_i16_splat = arith.constant dense<48> : vector<4xi16>
  %c55_i16_splat = arith.constant dense<55> : vector<4xi16>
  %shifts = arith.constant dense<[12, 8, 4, 0]> : vector<4xi16>
  %lanes = vector.broadcast %word : i16 to vector<4xi16>
  %moved = arith.shrsi %lanes, %shifts : vector<4xi16>
  %nibbles = arith.andi %moved, %c15_i16_splat : vector<4xi16>
  %is_letter = arith.cmpi sgt, %nibbles, %c9_i16_splat : vector<4xi16>
  %digits = arith.ori %nibbles, %c48_i16_splat : vector<4xi16>
  %letters = arith.addi %nibbles, %c55_i16_splat : vector<4xi16>
  %chars = arith.select %is_letter, %letters, %digits : vector<4xi1>, vector<4xi16>
  %text = arith.trunci %chars : vector<4xi16> to vector<4xi8>
  %check = vector.reduction <xor>, %text : vector<4xi8> into i8
  return %text, %check : vector<4xi8>, i8
}
