// The softmax-weighted average of six values, in one pass with a running maximum.
func.func @online_softmax_average(%scores: tensor<6xf32>, %values: tensor<6xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %first_score = tensor.extract %scores[%c0] : tensor<6xf32>
  %first_value = tensor.extract %values[%c0] : tensor<6xf32>
  %peak, %total, %weighted = scf.for %i = %c1 to %c6 step %c1 iter_args(%highest = %first_score, %mass = %one, %acc = %first_value) -> (f32, f32, f32) {
    %score = tensor.extract %scores[%i] : tensor<6xf32>
    %value = tensor.extract %values[%i] : tensor<6xf32>
    %next_highest = arith.maximumf %highest, %score : f32
    %drop = arith.subf %highest, %next_highest : f32
    %rescale = math.exp %drop : f32
    %gap = arith.subf %score, %next_highest : f32
    %weight = math.exp %gap : f32
    %kept_mass = arith.mulf %mass, %rescale : f32
    %next_mass = arith.addf %kept_mass, %weight : f32
    %kept = arith.mulf %acc, %rescale : f32
    %term = arith.mulf %weight, %value : f32
    %next_acc = arith.addf %kept, %term : f32
    scf.yield %next_highest, %next_mass, %next_acc : f32, f32, f32
  }
  %average = arith.divf %weighted, %total : f32
  return %average : f32
}
