// Blends two unsigned 8-bit images by a per-pixel alpha, dividing by 255 with shifts.
func.func @alpha_blend(%front: tensor<4x4xi8>, %back: tensor<4x4xi8>, %alpha: tensor<4x4xi8>) -> tensor<4x4xi8> {
  %c255_i32 = arith.constant 255 : i32
  %c128_i32 = arith.constant 128 : i32
  %c8_i32 = arith.constant 8 : i32
  %result_init = tensor.empty() : tensor<4x4xi8>
  %result = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%front, %back, %alpha : tensor<4x4xi8>, tensor<4x4xi8>, tensor<4x4xi8>) outs(%result_init : tensor<4x4xi8>) {
  ^bb0(%f: i8, %b: i8, %a: i8, %out: i8):
    %f_wide = arith.extui %f : i8 to i32
    %b_wide = arith.extui %b : i8 to i32
    %opacity = arith.extui %a : i8 to i32
    %rest = arith.xori %opacity, %c255_i32 : i32
    %f_part = arith.muli %f_wide, %opacity : i32
    %b_part = arith.muli %b_wide, %rest : i32
    %mix = arith.addi %f_part, %b_part : i32
    %biased = arith.addi %mix, %c128_i32 : i32
    %high = arith.shrui %biased, %c8_i32 : i32
    %corrected = arith.addi %biased, %high : i32
    %blended = arith.shrsi %corrected, %c8_i32 : i32
    %narrow = arith.trunci %blended : i32 to i8
    linalg.yield %narrow : i8
  } -> tensor<4x4xi8>
  return %result : tensor<4x4xi8>
}
