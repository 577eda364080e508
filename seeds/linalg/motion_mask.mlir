// Scores the change between two frames of unsigned pixels, and how one-sided it is about the diagonal.
func.func @motion_mask(%before: tensor<4x4xi8>, %after: tensor<4x4xi8>) -> (tensor<4xi32>, tensor<4x4xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %c3_i32 = arith.constant 3 : i32
  %c4_i32 = arith.constant 4 : i32
  %cm1_i32 = arith.constant -1 : i32
  %grid = tensor.empty() : tensor<4x4xi32>
  %deltas = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%before, %after : tensor<4x4xi8>, tensor<4x4xi8>) outs(%grid : tensor<4x4xi32>) {
  ^bb0(%old: i8, %new: i8, %out: i32):
    %old_wide = arith.extui %old : i8 to i32
    %new_wide = arith.extui %new : i8 to i32
    %delta = arith.subi %new_wide, %old_wide : i32
    linalg.yield %delta : i32
  } -> tensor<4x4xi32>
  %strengths = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%deltas, %before : tensor<4x4xi32>, tensor<4x4xi8>) outs(%grid : tensor<4x4xi32>) {
  ^bb0(%delta: i32, %old: i8, %out: i32):
    %size = math.absi %delta : i32
    %old_wide = arith.extui %old : i8 to i32
    %noise = arith.shrui %old_wide, %c4_i32 : i32
    %excess = arith.subi %size, %noise : i32
    %strength = arith.maxsi %excess, %c0_i32 : i32
    linalg.yield %strength : i32
  } -> tensor<4x4xi32>
  %scores = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%strengths, %after : tensor<4x4xi32>, tensor<4x4xi8>) outs(%grid : tensor<4x4xi32>) {
  ^bb0(%strength: i32, %new: i8, %out: i32):
    %new_wide = arith.extui %new : i8 to i32
    %weight = arith.addi %new_wide, %c3_i32 : i32
    %score = arith.muli %strength, %weight : i32
    linalg.yield %score : i32
  } -> tensor<4x4xi32>
  %unseen_empty = tensor.empty() : tensor<4xi32>
  %unseen = linalg.fill ins(%cm1_i32 : i32) outs(%unseen_empty : tensor<4xi32>) -> tensor<4xi32>
  %peaks = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%scores : tensor<4x4xi32>) outs(%unseen : tensor<4xi32>) {
  ^bb0(%score: i32, %best: i32):
    %larger = arith.maxsi %best, %score : i32
    linalg.yield %larger : i32
  } -> tensor<4xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%grid : tensor<4x4xi32>) -> tensor<4x4xi32>
  %skew = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (x, y)>, affine_map<(y, x) -> (y, x)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%scores, %scores : tensor<4x4xi32>, tensor<4x4xi32>) outs(%zeros : tensor<4x4xi32>) {
  ^bb0(%here: i32, %opposite: i32, %out: i32):
    %lead = arith.subi %here, %opposite : i32
    linalg.yield %lead : i32
  } -> tensor<4x4xi32>
  return %peaks, %skew : tensor<4xi32>, tensor<4x4xi32>
}
