// Boosts the contrast of an unsigned 8-bit tile and reduces it to 16 levels with a Bayer matrix.
func.func @ordered_dither(%tile: tensor<4x4xi8>, %gain: i8) -> tensor<4x4xi8> {
  %c4_i32 = arith.constant 4 : i32
  %c15_i32 = arith.constant 15 : i32
  %c16_i32 = arith.constant 16 : i32
  %c0_i32 = arith.constant 0 : i32
  %c128_i32 = arith.constant 128 : i32
  %c255_i32 = arith.constant 255 : i32
  %bayer = arith.constant dense<[[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]> : tensor<4x4xi32>
  %vignette = arith.constant dense<[[6, 3, 3, 6], [3, 0, 0, 3], [3, 0, 0, 3], [6, 3, 3, 6]]> : tensor<4x4xi32>
  %gain_wide = arith.extui %gain : i8 to i32
  %factor = arith.addi %gain_wide, %c16_i32 : i32
  %grid = tensor.empty() : tensor<4x4xi32>
  %centred = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%tile : tensor<4x4xi8>) outs(%grid : tensor<4x4xi32>) {
  ^bb0(%pixel: i8, %out: i32):
    %wide = arith.extui %pixel : i8 to i32
    %offset = arith.subi %wide, %c128_i32 : i32
    linalg.yield %offset : i32
  } -> tensor<4x4xi32>
  %boosted = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%centred, %vignette : tensor<4x4xi32>, tensor<4x4xi32>) outs(%grid : tensor<4x4xi32>) {
  ^bb0(%offset: i32, %loss: i32, %out: i32):
    %lifted = arith.addi %offset, %loss : i32
    %scaled = arith.muli %lifted, %factor : i32
    linalg.yield %scaled : i32
  } -> tensor<4x4xi32>
  %clamped = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%boosted : tensor<4x4xi32>) outs(%grid : tensor<4x4xi32>) {
  ^bb0(%scaled: i32, %out: i32):
    %whole = arith.shrsi %scaled, %c4_i32 : i32
    %grey = arith.addi %whole, %c128_i32 : i32
    %floor = arith.maxsi %grey, %c0_i32 : i32
    %capped = arith.minsi %floor, %c255_i32 : i32
    linalg.yield %capped : i32
  } -> tensor<4x4xi32>
  %noisy = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%clamped, %bayer : tensor<4x4xi32>, tensor<4x4xi32>) outs(%grid : tensor<4x4xi32>) {
  ^bb0(%grey: i32, %threshold: i32, %out: i32):
    %nudged = arith.addi %grey, %threshold : i32
    linalg.yield %nudged : i32
  } -> tensor<4x4xi32>
  %result_init = tensor.empty() : tensor<4x4xi8>
  %result = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%noisy : tensor<4x4xi32>) outs(%result_init : tensor<4x4xi8>) {
  ^bb0(%nudged: i32, %out: i8):
    %coarse = arith.shrui %nudged, %c4_i32 : i32
    %level = arith.minui %coarse, %c15_i32 : i32
    %narrow = arith.trunci %level : i32 to i8
    linalg.yield %narrow : i8
  } -> tensor<4x4xi8>
  return %result : tensor<4x4xi8>
}
