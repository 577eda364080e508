// The great-circle distance in kilometres between two points given in degrees.
func.func private @half_angle_term(%a: f32, %b: f32) -> f32 {
  %half_degree = arith.constant 0.008726646 : f32
  %delta = arith.subf %a, %b : f32
  %angle = arith.mulf %delta, %half_degree : f32
  %sine = math.sin %angle : f32
  %square = arith.mulf %sine, %sine : f32
  return %square : f32
}

func.func @haversine_distance(%lat_a: f32, %lon_a: f32, %lat_b: f32, %lon_b: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %degree = arith.constant 0.017453292 : f32
  %diameter = arith.constant 12742.0 : f32
  %north = call @half_angle_term(%lat_b, %lat_a) : (f32, f32) -> f32
  %east = call @half_angle_term(%lon_b, %lon_a) : (f32, f32) -> f32
  %phi_a = arith.mulf %lat_a, %degree : f32
  %phi_b = arith.mulf %lat_b, %degree : f32
  %cos_a = math.cos %phi_a : f32
  %cos_b = math.cos %phi_b : f32
  %shrink = arith.mulf %cos_a, %cos_b : f32
  %east_part = arith.mulf %shrink, %east : f32
  %sum = arith.addf %north, %east_part : f32
  %floor = arith.maximumf %sum, %zero : f32
  %chord = arith.minimumf %floor, %one : f32
  %rest = arith.subf %one, %chord : f32
  %opposite = math.sqrt %chord : f32
  %adjacent = math.sqrt %rest : f32
  %angle = math.atan2 %opposite, %adjacent : f32
  %distance = arith.mulf %angle, %diameter : f32
  return %distance : f32
}
