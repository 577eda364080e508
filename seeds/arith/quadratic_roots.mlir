// Both roots of a * x^2 + b * x + c, computed without cancellation; zeros if there are none.
func.func @quadratic_roots(%a: f64, %b: f64, %c: f64) -> (f64, f64) {
  %four_f64 = arith.constant 4.0 : f64
  %zero_f64 = arith.constant 0.0 : f64
  %neg_half_f64 = arith.constant -0.5 : f64
  %b_squared = arith.mulf %b, %b : f64
  %ac = arith.mulf %a, %c : f64
  %four_ac = arith.mulf %ac, %four_f64 : f64
  %discriminant = arith.subf %b_squared, %four_ac : f64
  %real = arith.cmpf oge, %discriminant, %zero_f64 : f64
  %safe = arith.maximumf %discriminant, %zero_f64 : f64
  %root = math.sqrt %safe : f64
  %negative = arith.cmpf olt, %b, %zero_f64 : f64
  %negated = arith.negf %root : f64
  %aligned = arith.select %negative, %negated, %root : f64
  %sum = arith.addf %b, %aligned : f64
  %q = arith.mulf %sum, %neg_half_f64 : f64
  %far = arith.divf %q, %a : f64
  %near = arith.divf %c, %q : f64
  %first = arith.select %real, %far, %zero_f64 : f64
  %second = arith.select %real, %near, %zero_f64 : f64
  return %first, %second : f64, f64
}
