// Twelve steps of a falling ball that loses half its speed at each bounce.
func.func @bouncing_ball(%height: f32, %speed: f32) -> (f32, f32, i32) {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c12 = arith.constant 12 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %neg_half = arith.constant -0.5 : f32
  %c1_i32 = arith.constant 1 : i32
  %gravity = arith.constant -2.0 : f32
  %dt = arith.constant 0.25 : f32
  %kick = arith.mulf %gravity, %dt : f32
  %final_height, %final_speed, %bounces = scf.for %step = %c0 to %c12 step %c1 iter_args(%y = %height, %v = %speed, %count = %c0_i32) -> (f32, f32, i32) {
    %faster = arith.addf %v, %kick : f32
    %travel = arith.mulf %faster, %dt : f32
    %moved = arith.addf %y, %travel : f32
    %below = arith.cmpf olt, %moved, %zero : f32
    %next_y, %next_v, %next_count = scf.if %below -> (f32, f32, i32) {
      %reflected = arith.negf %moved : f32
      %damped = arith.mulf %faster, %neg_half : f32
      %more = arith.addi %count, %c1_i32 : i32
      scf.yield %reflected, %damped, %more : f32, f32, i32
    } else {
      scf.yield %moved, %faster, %count : f32, f32, i32
    }
    scf.yield %next_y, %next_v, %next_count : f32, f32, i32
  }
  return %final_height, %final_speed, %bounces : f32, f32, i32
}
