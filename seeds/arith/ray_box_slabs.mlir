// Whether a 2-D ray hits the square from -2 to 2, and the distance at which it enters.
func.func @ray_box_slabs(%x: f32, %y: f32, %dx: f32, %dy: f32) -> (i1, f32) {
  %neg_two = arith.constant -2.0 : f32
  %two = arith.constant 2.0 : f32
  %zero = arith.constant 0.0 : f32
  %neg_one = arith.constant -1.0 : f32
  %left = arith.subf %neg_two, %x : f32
  %right = arith.subf %two, %x : f32
  %t_left = arith.divf %left, %dx : f32
  %t_right = arith.divf %right, %dx : f32
  %x_near = arith.minimumf %t_left, %t_right : f32
  %x_far = arith.maximumf %t_left, %t_right : f32
  %bottom = arith.subf %neg_two, %y : f32
  %top = arith.subf %two, %y : f32
  %t_bottom = arith.divf %bottom, %dy : f32
  %t_top = arith.divf %top, %dy : f32
  %upward = arith.cmpf olt, %t_bottom, %t_top : f32
  %y_near = arith.select %upward, %t_bottom, %t_top : f32
  %y_far = arith.select %upward, %t_top, %t_bottom : f32
  %near = arith.maximumf %x_near, %y_near : f32
  %far = arith.minimumf %x_far, %y_far : f32
  %entry = arith.maximumf %near, %zero : f32
  %hit = arith.cmpf ole, %entry, %far : f32
  %distance = arith.select %hit, %entry, %neg_one : f32
  return %hit, %distance : i1, f32
}
