// One level of the integer Haar wavelet: averages in the first half, details in the second.
func.func @haar_lifting(%signal: tensor<8xi16>) -> tensor<8xi32> {
  %c1_i32_splat = arith.constant dense<1> : tensor<4xi32>
  %c0_i32 = arith.constant 0 : i32
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %wide = arith.extsi %signal : tensor<8xi16> to tensor<8xi32>
  %even = tensor.extract_slice %wide[0] [4] [2] : tensor<8xi32> to tensor<4xi32>
  %odd = tensor.extract_slice %wide[1] [4] [2] : tensor<8xi32> to tensor<4xi32>
  %details = arith.subi %odd, %even : tensor<4xi32>
  %halves = arith.shrsi %details, %c1_i32_splat : tensor<4xi32>
  %averages = arith.addi %even, %halves : tensor<4xi32>
  %zeros_empty = tensor.empty() : tensor<8xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<8xi32>) -> tensor<8xi32>
  %low = tensor.insert_slice %averages into %zeros[0] [4] [1] : tensor<4xi32> into tensor<8xi32>
  %result = tensor.insert_slice %details into %low[4] [4] [1] : tensor<4xi32> into tensor<8xi32>
  %mean = tensor.extract %averages[%c2] : tensor<4xi32>
  %left = tensor.extract %wide[%c4] : tensor<8xi32>
  %right = tensor.extract %wide[%c5] : tensor<8xi32>
  %larger = arith.maxsi %left, %right : i32
  %between = arith.cmpi sle, %mean, %larger : i32
  cf.assert %between, "check failed"
  return %result : tensor<8xi32>
}
