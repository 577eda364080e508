// Encodes three bytes as four Base64 characters, without a table.
func.func @base64_encode(%bytes: vector<3xi8>) -> vector<4xi8> {
  %c63_i32_splat = arith.constant dense<63> : vector<4xi32>
  %c65_i32_splat = arith.constant dense<65> : vector<4xi32>
  %c71_i32_splat = arith.constant dense<71> : vector<4xi32>
  %c4_i32_splat = arith.constant dense<4> : vector<4xi32>
  %c26_i32_splat = arith.constant dense<26> : vector<4xi32>
  %c52_i32_splat = arith.constant dense<52> : vector<4xi32>
  %c62_i32_splat = arith.constant dense<62> : vector<4xi32>
  %c43_i32_splat = arith.constant dense<43> : vector<4xi32>
  %c47_i32_splat = arith.constant dense<47> : vector<4xi32>
  %places = arith.constant dense<[16, 8, 0]> : vector<3xi32>
  %shifts = arith.constant dense<[18, 12, 6, 0]> : vector<4xi32>
  %wide = arith.extui %bytes : vector<3xi8> to vector<3xi32>
  %fields = arith.shli %wide, %places : vector<3xi32>
  %group = vector.reduction <or>, %fields : vector<3xi32> into i32
  %lanes = vector.broadcast %group : i32 to vector<4xi32>
  %moved = arith.shrui %lanes, %shifts : vector<4xi32>
  %digits = arith.andi %moved, %c63_i32_splat : vector<4xi32>
  %upper = arith.addi %digits, %c65_i32_splat : vector<4xi32>
  %lower = arith.addi %digits, %c71_i32_splat : vector<4xi32>
  %numeral = arith.subi %digits, %c4_i32_splat : vector<4xi32>
  %is_upper = arith.cmpi slt, %digits, %c26_i32_splat : vector<4xi32>
  %is_letter = arith.cmpi ult, %digits, %c52_i32_splat : vector<4xi32>
  %is_symbol = arith.cmpi sge, %digits, %c62_i32_splat : vector<4xi32>
  %is_plus = arith.cmpi eq, %digits, %c62_i32_splat : vector<4xi32>
  %letter = arith.select %is_upper, %upper, %lower : vector<4xi1>, vector<4xi32>
  %symbol = arith.select %is_plus, %c43_i32_splat, %c47_i32_splat : vector<4xi1>, vector<4xi32>
  %other = arith.select %is_symbol, %symbol, %numeral : vector<4xi1>, vector<4xi32>
  %chars = arith.select %is_letter, %letter, %other : vector<4xi1>, vector<4xi32>
  %text = arith.trunci %chars : vector<4xi32> to vector<4xi8>
  return %text : vector<4xi8>
}
