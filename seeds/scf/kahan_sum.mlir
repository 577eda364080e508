// Compensated and plain sums of a sequence of any length.
func.func @kahan_sum(%values: tensor<?xf32>) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %c1 = arith.constant 1 : index
  %length = tensor.dim %values, %c0 : tensor<?xf32>
  %total, %lost = scf.for %i = %c0 to %length step %c1 iter_args(%sum = %zero, %error = %zero) -> (f32, f32) {
    %value = tensor.extract %values[%i] : tensor<?xf32>
    %corrected = arith.subf %value, %error : f32
    %next_sum = arith.addf %sum, %corrected : f32
    %gained = arith.subf %next_sum, %sum : f32
    %next_error = arith.subf %gained, %corrected : f32
    scf.yield %next_sum, %next_error : f32, f32
  }
  %plain = scf.for %i = %c0 to %length step %c1 iter_args(%sum = %zero) -> (f32) {
    %value = tensor.extract %values[%i] : tensor<?xf32>
    %next_sum = arith.addf %sum, %value : f32
    scf.yield %next_sum : f32
  }
  return %total, %plain : f32, f32
}
