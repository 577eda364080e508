// The symmetric matrix x * transpose(x), added to a given matrix.
func.func @gram_matrix(%x: tensor<4x6xi32>, %prior: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %c0_i32 = arith.constant 0 : i32
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %flipped_init = tensor.empty() : tensor<6x4xi32>
  %flipped = linalg.transpose ins(%x : tensor<4x6xi32>) outs(%flipped_init : tensor<6x4xi32>) permutation = [1, 0]
  %zeros_empty = tensor.empty() : tensor<4x4xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<4x4xi32>) -> tensor<4x4xi32>
  %gram = linalg.matmul ins(%x, %flipped : tensor<4x6xi32>, tensor<6x4xi32>) outs(%zeros : tensor<4x4xi32>) -> tensor<4x4xi32>
  %upper = tensor.extract %gram[%c1, %c3] : tensor<4x4xi32>
  %lower = tensor.extract %gram[%c3, %c1] : tensor<4x4xi32>
  %same = arith.cmpi eq, %upper, %lower : i32
  cf.assert %same, "check failed"
  %result_init = tensor.empty() : tensor<4x4xi32>
  %result = linalg.add ins(%gram, %prior : tensor<4x4xi32>, tensor<4x4xi32>) outs(%result_init : tensor<4x4xi32>) -> tensor<4x4xi32>
  return %result : tensor<4x4xi32>
}
