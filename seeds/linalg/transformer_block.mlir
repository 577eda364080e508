// A pre-norm transformer block: two causal attention heads and a gated ReLU feed-forward layer.
func.func @transformer_block(%x: tensor<4x6xf32>, %wq: tensor<6x4xf32>, %wk: tensor<6x4xf32>, %wv: tensor<6x4xf32>, %wo: tensor<4x6xf32>, %w_gate: tensor<6x8xf32>, %w_up: tensor<6x8xf32>, %w_down: tensor<8x6xf32>) -> tensor<4x6xf32> {
  %zero = arith.constant 0.0 : f32
  %six = arith.constant 6.0 : f32
  %neg_inf = arith.constant 0xFF800000 : f32
  %eps = arith.constant 1.0e-5 : f32
  %scale = arith.constant 0.70710677 : f32
  %row_zeros_empty = tensor.empty() : tensor<4xf32>
  %row_zeros = linalg.fill ins(%zero : f32) outs(%row_zeros_empty : tensor<4xf32>) -> tensor<4xf32>
  %normed_energy = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x6xf32>) outs(%row_zeros : tensor<4xf32>) {
  ^bb0(%value: f32, %acc: f32):
    %square = arith.mulf %value, %value : f32
    %sum = arith.addf %acc, %square : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  %normed_init = tensor.empty() : tensor<4x6xf32>
  %normed = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %normed_energy : tensor<4x6xf32>, tensor<4xf32>) outs(%normed_init : tensor<4x6xf32>) {
  ^bb0(%value: f32, %energy: f32, %out: f32):
    %mean = arith.divf %energy, %six : f32
    %safe = arith.addf %mean, %eps : f32
    %size = math.sqrt %safe : f32
    %unit = arith.divf %value, %size : f32
    linalg.yield %unit : f32
  } -> tensor<4x6xf32>
  %q_zeros_empty = tensor.empty() : tensor<4x4xf32>
  %q_zeros = linalg.fill ins(%zero : f32) outs(%q_zeros_empty : tensor<4x4xf32>) -> tensor<4x4xf32>
  %q = linalg.matmul ins(%normed, %wq : tensor<4x6xf32>, tensor<6x4xf32>) outs(%q_zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  %q_split = tensor.expand_shape %q [[0], [1, 2]] output_shape [4, 2, 2] : tensor<4x4xf32> into tensor<4x2x2xf32>
  %q_heads_init = tensor.empty() : tensor<2x4x2xf32>
  %q_heads = linalg.transpose ins(%q_split : tensor<4x2x2xf32>) outs(%q_heads_init : tensor<2x4x2xf32>) permutation = [1, 0, 2]
  %k_zeros_empty = tensor.empty() : tensor<4x4xf32>
  %k_zeros = linalg.fill ins(%zero : f32) outs(%k_zeros_empty : tensor<4x4xf32>) -> tensor<4x4xf32>
  %k = linalg.matmul ins(%normed, %wk : tensor<4x6xf32>, tensor<6x4xf32>) outs(%k_zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  %k_split = tensor.expand_shape %k [[0], [1, 2]] output_shape [4, 2, 2] : tensor<4x4xf32> into tensor<4x2x2xf32>
  %k_heads_init = tensor.empty() : tensor<2x2x4xf32>
  %k_heads = linalg.transpose ins(%k_split : tensor<4x2x2xf32>) outs(%k_heads_init : tensor<2x2x4xf32>) permutation = [1, 2, 0]
  %v_zeros_empty = tensor.empty() : tensor<4x4xf32>
  %v_zeros = linalg.fill ins(%zero : f32) outs(%v_zeros_empty : tensor<4x4xf32>) -> tensor<4x4xf32>
  %v = linalg.matmul ins(%normed, %wv : tensor<4x6xf32>, tensor<6x4xf32>) outs(%v_zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  %v_split = tensor.expand_shape %v [[0], [1, 2]] output_shape [4, 2, 2] : tensor<4x4xf32> into tensor<4x2x2xf32>
  %v_heads_init = tensor.empty() : tensor<2x4x2xf32>
  %v_heads = linalg.transpose ins(%v_split : tensor<4x2x2xf32>) outs(%v_heads_init : tensor<2x4x2xf32>) permutation = [1, 0, 2]
  %score_zeros_empty = tensor.empty() : tensor<2x4x4xf32>
  %score_zeros = linalg.fill ins(%zero : f32) outs(%score_zeros_empty : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  %scores = linalg.batch_matmul ins(%q_heads, %k_heads : tensor<2x4x2xf32>, tensor<2x2x4xf32>) outs(%score_zeros : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  %masked_init = tensor.empty() : tensor<2x4x4xf32>
  %masked = linalg.generic {
      indexing_maps = [affine_map<(h, i, j) -> (h, i, j)>, affine_map<(h, i, j) -> (h, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%scores : tensor<2x4x4xf32>) outs(%masked_init : tensor<2x4x4xf32>) {
  ^bb0(%score: f32, %out: f32):
    %i = linalg.index 1 : index
    %j = linalg.index 2 : index
    %visible = arith.cmpi ule, %j, %i : index
    %scaled = arith.mulf %score, %scale : f32
    %kept = arith.select %visible, %scaled, %neg_inf : f32
    linalg.yield %kept : f32
  } -> tensor<2x4x4xf32>
  %lowest_empty = tensor.empty() : tensor<2x4xf32>
  %lowest = linalg.fill ins(%neg_inf : f32) outs(%lowest_empty : tensor<2x4xf32>) -> tensor<2x4xf32>
  %peaks = linalg.reduce ins(%masked : tensor<2x4x4xf32>) outs(%lowest : tensor<2x4xf32>) dimensions = [2]
      (%score: f32, %acc: f32) {
    %larger = arith.maximumf %score, %acc : f32
    linalg.yield %larger : f32
  }
  %exps_init = tensor.empty() : tensor<2x4x4xf32>
  %exps = linalg.generic {
      indexing_maps = [affine_map<(h, i, j) -> (h, i, j)>, affine_map<(h, i, j) -> (h, i)>, affine_map<(h, i, j) -> (h, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%masked, %peaks : tensor<2x4x4xf32>, tensor<2x4xf32>) outs(%exps_init : tensor<2x4x4xf32>) {
  ^bb0(%score: f32, %peak: f32, %out: f32):
    %shifted = arith.subf %score, %peak : f32
    %e = math.exp %shifted : f32
    linalg.yield %e : f32
  } -> tensor<2x4x4xf32>
  %head_zeros_empty = tensor.empty() : tensor<2x4xf32>
  %head_zeros = linalg.fill ins(%zero : f32) outs(%head_zeros_empty : tensor<2x4xf32>) -> tensor<2x4xf32>
  %totals = linalg.reduce ins(%exps : tensor<2x4x4xf32>) outs(%head_zeros : tensor<2x4xf32>) dimensions = [2]
      (%e: f32, %acc: f32) {
    %sum = arith.addf %e, %acc : f32
    linalg.yield %sum : f32
  }
  %weights_init = tensor.empty() : tensor<2x4x4xf32>
  %weights = linalg.generic {
      indexing_maps = [affine_map<(h, i, j) -> (h, i, j)>, affine_map<(h, i, j) -> (h, i)>, affine_map<(h, i, j) -> (h, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%exps, %totals : tensor<2x4x4xf32>, tensor<2x4xf32>) outs(%weights_init : tensor<2x4x4xf32>) {
  ^bb0(%e: f32, %total: f32, %out: f32):
    %share = arith.divf %e, %total : f32
    linalg.yield %share : f32
  } -> tensor<2x4x4xf32>
  %context_zeros_empty = tensor.empty() : tensor<2x4x2xf32>
  %context_zeros = linalg.fill ins(%zero : f32) outs(%context_zeros_empty : tensor<2x4x2xf32>) -> tensor<2x4x2xf32>
  %context = linalg.batch_matmul ins(%weights, %v_heads : tensor<2x4x4xf32>, tensor<2x4x2xf32>) outs(%context_zeros : tensor<2x4x2xf32>) -> tensor<2x4x2xf32>
  %tokens_init = tensor.empty() : tensor<4x2x2xf32>
  %tokens = linalg.transpose ins(%context : tensor<2x4x2xf32>) outs(%tokens_init : tensor<4x2x2xf32>) permutation = [1, 0, 2]
  %merged = tensor.collapse_shape %tokens [[0], [1, 2]] : tensor<4x2x2xf32> into tensor<4x4xf32>
  %attended_zeros_empty = tensor.empty() : tensor<4x6xf32>
  %attended_zeros = linalg.fill ins(%zero : f32) outs(%attended_zeros_empty : tensor<4x6xf32>) -> tensor<4x6xf32>
  %attended = linalg.matmul ins(%merged, %wo : tensor<4x4xf32>, tensor<4x6xf32>) outs(%attended_zeros : tensor<4x6xf32>) -> tensor<4x6xf32>
  %residual_init = tensor.empty() : tensor<4x6xf32>
  %residual = linalg.add ins(%x, %attended : tensor<4x6xf32>, tensor<4x6xf32>) outs(%residual_init : tensor<4x6xf32>) -> tensor<4x6xf32>
  %renormed_energy = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%residual : tensor<4x6xf32>) outs(%row_zeros : tensor<4xf32>) {
  ^bb0(%value: f32, %acc: f32):
    %square = arith.mulf %value, %value : f32
    %sum = arith.addf %acc, %square : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  %renormed_init = tensor.empty() : tensor<4x6xf32>
  %renormed = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%residual, %renormed_energy : tensor<4x6xf32>, tensor<4xf32>) outs(%renormed_init : tensor<4x6xf32>) {
  ^bb0(%value: f32, %energy: f32, %out: f32):
    %mean = arith.divf %energy, %six : f32
    %safe = arith.addf %mean, %eps : f32
    %size = math.sqrt %safe : f32
    %unit = arith.divf %value, %size : f32
    linalg.yield %unit : f32
  } -> tensor<4x6xf32>
  %gate_zeros_empty = tensor.empty() : tensor<4x8xf32>
  %gate_zeros = linalg.fill ins(%zero : f32) outs(%gate_zeros_empty : tensor<4x8xf32>) -> tensor<4x8xf32>
  %gate = linalg.matmul ins(%renormed, %w_gate : tensor<4x6xf32>, tensor<6x8xf32>) outs(%gate_zeros : tensor<4x8xf32>) -> tensor<4x8xf32>
  %up_zeros_empty = tensor.empty() : tensor<4x8xf32>
  %up_zeros = linalg.fill ins(%zero : f32) outs(%up_zeros_empty : tensor<4x8xf32>) -> tensor<4x8xf32>
  %up = linalg.matmul ins(%renormed, %w_up : tensor<4x6xf32>, tensor<6x8xf32>) outs(%up_zeros : tensor<4x8xf32>) -> tensor<4x8xf32>
  %hidden_init = tensor.empty() : tensor<4x8xf32>
  %hidden = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%gate, %up : tensor<4x8xf32>, tensor<4x8xf32>) outs(%hidden_init : tensor<4x8xf32>) {
  ^bb0(%g: f32, %u: f32, %out: f32):
    %open = arith.maximumf %g, %zero : f32
    %gated = arith.mulf %open, %u : f32
    linalg.yield %gated : f32
  } -> tensor<4x8xf32>
  %down_zeros_empty = tensor.empty() : tensor<4x6xf32>
  %down_zeros = linalg.fill ins(%zero : f32) outs(%down_zeros_empty : tensor<4x6xf32>) -> tensor<4x6xf32>
  %down = linalg.matmul ins(%hidden, %w_down : tensor<4x8xf32>, tensor<8x6xf32>) outs(%down_zeros : tensor<4x6xf32>) -> tensor<4x6xf32>
  %result_init = tensor.empty() : tensor<4x6xf32>
  %result = linalg.add ins(%residual, %down : tensor<4x6xf32>, tensor<4x6xf32>) outs(%result_init : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %result : tensor<4x6xf32>
}
