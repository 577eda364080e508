// The Adler-32 checksum of 24 bytes, reduced once per row.
func.func @adler32(%data: tensor<4x6xi8>) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c65521_i32 = arith.constant 65521 : i32
  %c16_i32 = arith.constant 16 : i32
  %low, %high = scf.for %row = %c0 to %c4 step %c1 iter_args(%a = %c1_i32, %b = %c0_i32) -> (i32, i32) {
    %row_a, %row_b = scf.for %column = %c0 to %c6 step %c1 iter_args(%sum = %a, %weighted = %b) -> (i32, i32) {
      %byte = tensor.extract %data[%row, %column] : tensor<4x6xi8>
      %wide = arith.extui %byte : i8 to i32
      %next_sum = arith.addi %sum, %wide : i32
      %next_weighted = arith.addi %weighted, %next_sum : i32
      scf.yield %next_sum, %next_weighted : i32, i32
    }
    %reduced_a = arith.remui %row_a, %c65521_i32 : i32
    %reduced_b = arith.remsi %row_b, %c65521_i32 : i32
    scf.yield %reduced_a, %reduced_b : i32, i32
  }
  %field = arith.shli %high, %c16_i32 : i32
  %checksum = arith.ori %field, %low : i32
  return %checksum : i32
}
