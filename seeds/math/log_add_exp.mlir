// log(exp(a) + exp(b)) without overflow, and the share of the sum that belongs to a.
func.func @log_add_exp(%a: f32, %b: f32) -> (f32, f32) {
  %one = arith.constant 1.0 : f32
  %larger = arith.maximumf %a, %b : f32
  %delta = arith.subf %a, %b : f32
  %gap = math.absf %delta : f32
  %decay = arith.negf %gap : f32
  %ratio = math.exp %decay : f32
  %excess = math.log1p %ratio : f32
  %total = arith.addf %larger, %excess : f32
  %denominator = arith.addf %ratio, %one : f32
  %a_leads = arith.cmpf oge, %a, %b : f32
  %numerator = arith.select %a_leads, %one, %ratio : f32
  %share = arith.divf %numerator, %denominator : f32
  return %total, %share : f32, f32
}
