// An i8 classifier: convolution, ReLU, max pooling, two dense layers and the winning class.
func.func @integer_cnn(%image: tensor<1x6x6x1xi8>, %filter: tensor<3x3x1x2xi8>, %w_hidden: tensor<8x5xi8>, %w_out: tensor<5x3xi8>) -> (tensor<1x3xi32>, tensor<1xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %c4_i32 = arith.constant 4 : i32
  %c3_i32 = arith.constant 3 : i32
  %c127_i32 = arith.constant 127 : i32
  %c0_i8 = arith.constant 0 : i8
  %c8_i32 = arith.constant 8 : i32
  %cm128_i32 = arith.constant -128 : i32
  %cm2147483648_i32 = arith.constant -2147483648 : i32
  %conv_zeros_empty = tensor.empty() : tensor<1x4x4x2xi32>
  %conv_zeros = linalg.fill ins(%c0_i32 : i32) outs(%conv_zeros_empty : tensor<1x4x4x2xi32>) -> tensor<1x4x4x2xi32>
  %conv = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%image, %filter : tensor<1x6x6x1xi8>, tensor<3x3x1x2xi8>) outs(%conv_zeros : tensor<1x4x4x2xi32>) -> tensor<1x4x4x2xi32>
  %features_init = tensor.empty() : tensor<1x4x4x2xi8>
  %features = linalg.generic {
      indexing_maps = [affine_map<(n, h, w, c) -> (n, h, w, c)>, affine_map<(n, h, w, c) -> (n, h, w, c)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%conv : tensor<1x4x4x2xi32>) outs(%features_init : tensor<1x4x4x2xi8>) {
  ^bb0(%acc: i32, %out: i8):
    %biased = arith.addi %acc, %c4_i32 : i32
    %scaled = arith.shrsi %biased, %c3_i32 : i32
    %floor = arith.maxsi %scaled, %c0_i32 : i32
    %clamped = arith.minsi %floor, %c127_i32 : i32
    %code = arith.trunci %clamped : i32 to i8
    linalg.yield %code : i8
  } -> tensor<1x4x4x2xi8>
  %window = tensor.empty() : tensor<2x2xi8>
  %lowest_empty = tensor.empty() : tensor<1x2x2x2xi8>
  %lowest = linalg.fill ins(%c0_i8 : i8) outs(%lowest_empty : tensor<1x2x2x2xi8>) -> tensor<1x2x2x2xi8>
  %pooled = linalg.pooling_nhwc_max {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>} ins(%features, %window : tensor<1x4x4x2xi8>, tensor<2x2xi8>) outs(%lowest : tensor<1x2x2x2xi8>) -> tensor<1x2x2x2xi8>
  %flat = tensor.collapse_shape %pooled [[0], [1, 2, 3]] : tensor<1x2x2x2xi8> into tensor<1x8xi8>
  %dense_zeros_empty = tensor.empty() : tensor<1x5xi32>
  %dense_zeros = linalg.fill ins(%c0_i32 : i32) outs(%dense_zeros_empty : tensor<1x5xi32>) -> tensor<1x5xi32>
  %dense = linalg.matmul ins(%flat, %w_hidden : tensor<1x8xi8>, tensor<8x5xi8>) outs(%dense_zeros : tensor<1x5xi32>) -> tensor<1x5xi32>
  %hidden_init = tensor.empty() : tensor<1x5xi8>
  %hidden = linalg.generic {
      indexing_maps = [affine_map<(n, c) -> (n, c)>, affine_map<(n, c) -> (n, c)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%dense : tensor<1x5xi32>) outs(%hidden_init : tensor<1x5xi8>) {
  ^bb0(%acc: i32, %out: i8):
    %biased = arith.addi %acc, %c8_i32 : i32
    %scaled = arith.shrsi %biased, %c4_i32 : i32
    %floor = arith.maxsi %scaled, %cm128_i32 : i32
    %clamped = arith.minsi %floor, %c127_i32 : i32
    %code = arith.trunci %clamped : i32 to i8
    linalg.yield %code : i8
  } -> tensor<1x5xi8>
  %logits_zeros_empty = tensor.empty() : tensor<1x3xi32>
  %logits_zeros = linalg.fill ins(%c0_i32 : i32) outs(%logits_zeros_empty : tensor<1x3xi32>) -> tensor<1x3xi32>
  %logits = linalg.matmul ins(%hidden, %w_out : tensor<1x5xi8>, tensor<5x3xi8>) outs(%logits_zeros : tensor<1x3xi32>) -> tensor<1x3xi32>
  %worst_empty = tensor.empty() : tensor<1xi32>
  %worst = linalg.fill ins(%cm2147483648_i32 : i32) outs(%worst_empty : tensor<1xi32>) -> tensor<1xi32>
  %first_empty = tensor.empty() : tensor<1xi32>
  %first = linalg.fill ins(%c0_i32 : i32) outs(%first_empty : tensor<1xi32>) -> tensor<1xi32>
  %peak, %class = linalg.generic {
      indexing_maps = [affine_map<(n, c) -> (n, c)>, affine_map<(n, c) -> (n)>, affine_map<(n, c) -> (n)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%logits : tensor<1x3xi32>) outs(%worst, %first : tensor<1xi32>, tensor<1xi32>) {
  ^bb0(%logit: i32, %best: i32, %best_at: i32):
    %c = linalg.index 1 : index
    %label = arith.index_cast %c : index to i32
    %better = arith.cmpi sgt, %logit, %best : i32
    %next_best = arith.maxsi %logit, %best : i32
    %next_at = arith.select %better, %label, %best_at : i32
    linalg.yield %next_best, %next_at : i32, i32
  } -> (tensor<1xi32>, tensor<1xi32>)
  return %logits, %class : tensor<1x3xi32>, tensor<1xi32>
}
