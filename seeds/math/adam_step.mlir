// One Adam update, without bias correction, of a weight and its two moments.
func.func @adam_step(%weight: f32, %gradient: f32, %momentum: f32, %energy: f32) -> (f32, f32, f32) {
  %neg_four = arith.constant -4.0 : f32
  %four = arith.constant 4.0 : f32
  %beta1 = arith.constant 0.875 : f32
  %gain1 = arith.constant 0.125 : f32
  %beta2 = arith.constant 0.9375 : f32
  %gain2 = arith.constant 0.0625 : f32
  %eps = arith.constant 1.0e-6 : f32
  %rate = arith.constant 0.25 : f32
  %floor = arith.maximumf %gradient, %neg_four : f32
  %clipped = arith.minimumf %floor, %four : f32
  %kept = arith.mulf %momentum, %beta1 : f32
  %fresh = arith.mulf %clipped, %gain1 : f32
  %new_momentum = arith.addf %kept, %fresh : f32
  %size = math.absf %energy : f32
  %kept_energy = arith.mulf %size, %beta2 : f32
  %square = arith.mulf %clipped, %clipped : f32
  %fresh_energy = arith.mulf %square, %gain2 : f32
  %new_energy = arith.addf %kept_energy, %fresh_energy : f32
  %root = math.sqrt %new_energy : f32
  %safe = arith.addf %root, %eps : f32
  %direction = arith.divf %new_momentum, %safe : f32
  %step = arith.mulf %direction, %rate : f32
  %new_weight = arith.subf %weight, %step : f32
  return %new_weight, %new_momentum, %new_energy : f32, f32, f32
}
