// The AES affine map of two bytes, as a matrix product over GF(2).
func.func @bit_matrix_affine(%bytes: tensor<2xi8>) -> tensor<2xi8> {
  %c99_i8 = arith.constant 99 : i8
  %c2_i8 = arith.constant 2 : i8
  %rows = arith.constant dense<[-15, -29, -57, -113, 31, 62, 124, -8]> : tensor<8xi8>
  %offset_empty = tensor.empty() : tensor<2xi8>
  %offset = linalg.fill ins(%c99_i8 : i8) outs(%offset_empty : tensor<2xi8>) -> tensor<2xi8>
  %result = linalg.generic {
      indexing_maps = [affine_map<(n, bit) -> (n)>, affine_map<(n, bit) -> (bit)>, affine_map<(n, bit) -> (n)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%bytes, %rows : tensor<2xi8>, tensor<8xi8>) outs(%offset : tensor<2xi8>) {
  ^bb0(%byte: i8, %row: i8, %acc: i8):
    %selected = arith.andi %byte, %row : i8
    %ones = math.ctpop %selected : i8
    %parity = arith.remsi %ones, %c2_i8 : i8
    %bit = linalg.index 1 : index
    %place = arith.index_cast %bit : index to i8
    %moved = arith.shli %parity, %place : i8
    %next = arith.xori %acc, %moved : i8
    linalg.yield %next : i8
  } -> tensor<2xi8>
  return %result : tensor<2xi8>
}
