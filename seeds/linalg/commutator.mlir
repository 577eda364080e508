// The commutator a * b - b * a of two square integer matrices.
func.func @commutator(%a: tensor<3x3xi32>, %b: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zeros_empty = tensor.empty() : tensor<3x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<3x3xi32>) -> tensor<3x3xi32>
  %ab = linalg.matmul ins(%a, %b : tensor<3x3xi32>, tensor<3x3xi32>) outs(%zeros : tensor<3x3xi32>) -> tensor<3x3xi32>
  %ba = linalg.matmul ins(%b, %a : tensor<3x3xi32>, tensor<3x3xi32>) outs(%zeros : tensor<3x3xi32>) -> tensor<3x3xi32>
  %result = linalg.sub ins(%ab, %ba : tensor<3x3xi32>, tensor<3x3xi32>) outs(%zeros : tensor<3x3xi32>) -> tensor<3x3xi32>
  %top = tensor.extract %result[%c0, %c0] : tensor<3x3xi32>
  %middle = tensor.extract %result[%c1, %c1] : tensor<3x3xi32>
  %bottom = tensor.extract %result[%c2, %c2] : tensor<3x3xi32>
  %partial = arith.addi %top, %middle : i32
  %trace = arith.addi %partial, %bottom : i32
  %traceless = arith.cmpi eq, %trace, %c0_i32 : i32
  cf.assert %traceless, "check failed"
  return %result : tensor<3x3xi32>
}
