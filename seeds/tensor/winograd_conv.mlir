// A 3x3 convolution of a 4x4 tile by Winograd F(2x2, 3x3), exact in integers.
func.func @winograd_conv(%tile: tensor<4x4xi8>, %kernel: tensor<3x3xi8>) -> tensor<2x2xi32> {
  %c0_i32 = arith.constant 0 : i32
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c3_i32 = arith.constant 3 : i32
  %c4_i32 = arith.constant 4 : i32
  %data_map = arith.constant dense<[[1, 0, -1, 0], [0, 1, 1, 0], [0, -1, 1, 0], [0, 1, 0, -1]]> : tensor<4x4xi32>
  %kernel_map = arith.constant dense<[[2, 0, 0], [1, 1, 1], [1, -1, 1], [0, 0, 2]]> : tensor<4x3xi32>
  %output_map = arith.constant dense<[[1, 1, 1, 0], [0, 1, -1, -1]]> : tensor<2x4xi32>
  %pixels = arith.extui %tile : tensor<4x4xi8> to tensor<4x4xi32>
  %taps = arith.extsi %kernel : tensor<3x3xi8> to tensor<3x3xi32>
  %data_rows_zeros_empty = tensor.empty() : tensor<4x4xi32>
  %data_rows_zeros = linalg.fill ins(%c0_i32 : i32) outs(%data_rows_zeros_empty : tensor<4x4xi32>) -> tensor<4x4xi32>
  %data_rows = linalg.matmul ins(%data_map, %pixels : tensor<4x4xi32>, tensor<4x4xi32>) outs(%data_rows_zeros : tensor<4x4xi32>) -> tensor<4x4xi32>
  %data_zeros_empty = tensor.empty() : tensor<4x4xi32>
  %data_zeros = linalg.fill ins(%c0_i32 : i32) outs(%data_zeros_empty : tensor<4x4xi32>) -> tensor<4x4xi32>
  %data = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%data_rows, %data_map : tensor<4x4xi32>, tensor<4x4xi32>) outs(%data_zeros : tensor<4x4xi32>) {
  ^bb0(%value: i32, %weight: i32, %acc: i32):
    %term = arith.muli %value, %weight : i32
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<4x4xi32>
  %filter_rows_zeros_empty = tensor.empty() : tensor<4x3xi32>
  %filter_rows_zeros = linalg.fill ins(%c0_i32 : i32) outs(%filter_rows_zeros_empty : tensor<4x3xi32>) -> tensor<4x3xi32>
  %filter_rows = linalg.matmul ins(%kernel_map, %taps : tensor<4x3xi32>, tensor<3x3xi32>) outs(%filter_rows_zeros : tensor<4x3xi32>) -> tensor<4x3xi32>
  %filter_zeros_empty = tensor.empty() : tensor<4x4xi32>
  %filter_zeros = linalg.fill ins(%c0_i32 : i32) outs(%filter_zeros_empty : tensor<4x4xi32>) -> tensor<4x4xi32>
  %filter = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%filter_rows, %kernel_map : tensor<4x3xi32>, tensor<4x3xi32>) outs(%filter_zeros : tensor<4x4xi32>) {
  ^bb0(%value: i32, %weight: i32, %acc: i32):
    %term = arith.muli %value, %weight : i32
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<4x4xi32>
  %products_init = tensor.empty() : tensor<4x4xi32>
  %products = linalg.mul ins(%data, %filter : tensor<4x4xi32>, tensor<4x4xi32>) outs(%products_init : tensor<4x4xi32>) -> tensor<4x4xi32>
  %scaled_rows_zeros_empty = tensor.empty() : tensor<2x4xi32>
  %scaled_rows_zeros = linalg.fill ins(%c0_i32 : i32) outs(%scaled_rows_zeros_empty : tensor<2x4xi32>) -> tensor<2x4xi32>
  %scaled_rows = linalg.matmul ins(%output_map, %products : tensor<2x4xi32>, tensor<4x4xi32>) outs(%scaled_rows_zeros : tensor<2x4xi32>) -> tensor<2x4xi32>
  %scaled_zeros_empty = tensor.empty() : tensor<2x2xi32>
  %scaled_zeros = linalg.fill ins(%c0_i32 : i32) outs(%scaled_zeros_empty : tensor<2x2xi32>) -> tensor<2x2xi32>
  %scaled = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%scaled_rows, %output_map : tensor<2x4xi32>, tensor<2x4xi32>) outs(%scaled_zeros : tensor<2x2xi32>) {
  ^bb0(%value: i32, %weight: i32, %acc: i32):
    %term = arith.muli %value, %weight : i32
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  %corner = tensor.extract %scaled[%c1, %c0] : tensor<2x2xi32>
  %low_bits = arith.andi %corner, %c3_i32 : i32
  %exact = arith.cmpi eq, %low_bits, %c0_i32 : i32
  cf.assert %exact, "check failed"
  %result_init = tensor.empty() : tensor<2x2xi32>
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%scaled : tensor<2x2xi32>) outs(%result_init : tensor<2x2xi32>) {
  ^bb0(%value: i32, %out: i32):
    %quarter = arith.divsi %value, %c4_i32 : i32
    linalg.yield %quarter : i32
  } -> tensor<2x2xi32>
  return %result : tensor<2x2xi32>
}
