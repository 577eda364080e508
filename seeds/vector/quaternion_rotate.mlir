// Rotates a 3-vector by a quaternion given as its axis part and scalar part.
func.func private @cross(%a: vector<3xf32>, %b: vector<3xf32>) -> vector<3xf32> {
  %a_next = vector.shuffle %a, %a [1, 2, 0] : vector<3xf32>, vector<3xf32>
  %b_next = vector.shuffle %b, %b [1, 2, 0] : vector<3xf32>, vector<3xf32>
  %forward = arith.mulf %a, %b_next : vector<3xf32>
  %backward = arith.mulf %a_next, %b : vector<3xf32>
  %difference = arith.subf %forward, %backward : vector<3xf32>
  %product = vector.shuffle %difference, %difference [1, 2, 0] : vector<3xf32>, vector<3xf32>
  return %product : vector<3xf32>
}

func.func @quaternion_rotate(%point: vector<3xf32>, %axis: vector<3xf32>, %w: f32) -> vector<3xf32> {
  %normal = call @cross(%axis, %point) : (vector<3xf32>, vector<3xf32>) -> vector<3xf32>
  %twice = arith.addf %normal, %normal : vector<3xf32>
  %scalar = vector.broadcast %w : f32 to vector<3xf32>
  %along = arith.mulf %scalar, %twice : vector<3xf32>
  %around = call @cross(%axis, %twice) : (vector<3xf32>, vector<3xf32>) -> vector<3xf32>
  %partial = arith.addf %point, %along : vector<3xf32>
  %rotated = arith.addf %partial, %around : vector<3xf32>
  return %rotated : vector<3xf32>
}
