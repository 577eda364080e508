// Quantises floats to i8 with a scale and zero point per column. NaN becomes -128.
func.func @quantize_per_channel(%x: tensor<4x3xf32>, %scales: tensor<3xf32>, %zero_points: tensor<3xi8>) -> tensor<4x3xi8> {
  %neg_f128 = arith.constant -128.0 : f32
  %f127 = arith.constant 127.0 : f32
  %result_init = tensor.empty() : tensor<4x3xi8>
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %scales, %zero_points : tensor<4x3xf32>, tensor<3xf32>, tensor<3xi8>) outs(%result_init : tensor<4x3xi8>) {
  ^bb0(%v: f32, %scale: f32, %zero_point: i8, %out: i8):
    %scaled = arith.divf %v, %scale : f32
    %rounded = math.roundeven %scaled : f32
    %offset = arith.sitofp %zero_point : i8 to f32
    %shifted = arith.addf %rounded, %offset : f32
    %floor = arith.maxnumf %shifted, %neg_f128 : f32
    %clamped = arith.minnumf %floor, %f127 : f32
    %code = arith.fptosi %clamped : f32 to i8
    linalg.yield %code : i8
  } -> tensor<4x3xi8>
  return %result : tensor<4x3xi8>
}
