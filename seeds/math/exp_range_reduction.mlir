// exp(x) for x clamped to [-80, 80], by range reduction, a polynomial and an exponent field.
func.func @exp_range_reduction(%x: f32) -> f32 {
  %neg_f80 = arith.constant -80.0 : f32
  %f80 = arith.constant 80.0 : f32
  %half = arith.constant 0.5 : f32
  %one = arith.constant 1.0 : f32
  %c127_i32 = arith.constant 127 : i32
  %c0_i32 = arith.constant 0 : i32
  %c23_i32 = arith.constant 23 : i32
  %log2_e = arith.constant 1.442695 : f32
  %ln2 = arith.constant 0.6931472 : f32
  %sixth = arith.constant 0.16666667 : f32
  %last_term = arith.constant 0.041666668 : f32
  %floor = arith.maxnumf %x, %neg_f80 : f32
  %clamped = arith.minnumf %floor, %f80 : f32
  %scaled = arith.mulf %clamped, %log2_e : f32
  %whole = math.roundeven %scaled : f32
  %taken = arith.mulf %whole, %ln2 : f32
  %r = arith.subf %clamped, %taken : f32
  %p4 = arith.mulf %r, %last_term : f32
  %s3 = arith.addf %p4, %sixth : f32
  %p3 = arith.mulf %s3, %r : f32
  %s2 = arith.addf %p3, %half : f32
  %p2 = arith.mulf %s2, %r : f32
  %s1 = arith.addf %p2, %one : f32
  %p1 = arith.mulf %s1, %r : f32
  %series = arith.addf %p1, %one : f32
  %exponent = arith.fptosi %whole : f32 to i32
  %biased = arith.addi %exponent, %c127_i32 : i32
  %normal = arith.cmpi sgt, %biased, %c0_i32 : i32
  cf.assert %normal, "check failed"
  %field = arith.shli %biased, %c23_i32 : i32
  %power = arith.bitcast %field : i32 to f32
  %result = arith.mulf %series, %power : f32
  return %result : f32
}
