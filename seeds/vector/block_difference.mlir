// The sum of absolute differences of two 4x4 blocks of unsigned bytes, per row and at worst.
func.func @block_difference(%a: vector<4x4xi8>, %b: vector<4x4xi8>) -> (vector<4xi32>, i32, i32) {
  %c4_i32 = arith.constant 4 : i32
  %c8_i32 = arith.constant 8 : i32
  %c16_i32 = arith.constant 16 : i32
  %zeros = arith.constant dense<0> : vector<4xi32>
  %larger = arith.maxui %a, %b : vector<4x4xi8>
  %smaller = arith.minui %a, %b : vector<4x4xi8>
  %gap = arith.subi %larger, %smaller : vector<4x4xi8>
  %wide = arith.extui %gap : vector<4x4xi8> to vector<4x4xi32>
  %rows = vector.multi_reduction <add>, %wide, %zeros [1] : vector<4x4xi32> to vector<4xi32>
  %worst = vector.reduction <maxsi>, %rows : vector<4xi32> into i32
  %total = vector.reduction <add>, %rows : vector<4xi32> into i32
  %quadrupled = arith.muli %worst, %c4_i32 : i32
  %bounded = arith.cmpi sle, %total, %quadrupled : i32
  cf.assert %bounded, "check failed"
  %rounded = arith.addi %total, %c8_i32 : i32
  %mean = arith.divsi %rounded, %c16_i32 : i32
  return %rows, %worst, %mean : vector<4xi32>, i32, i32
}
