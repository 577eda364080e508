// A point and the slope of a cubic Bezier curve, by de Casteljau's algorithm.
func.func private @lerp(%from: f32, %to: f32, %t: f32) -> f32 {
  %span = arith.subf %to, %from : f32
  %part = arith.mulf %span, %t : f32
  %point = arith.addf %from, %part : f32
  return %point : f32
}

func.func @bezier_point(%p0: f32, %p1: f32, %p2: f32, %p3: f32, %time: f32) -> (f32, f32) {
  %eighth = arith.constant 0.125 : f32
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %three = arith.constant 3.0 : f32
  %scaled = arith.mulf %time, %eighth : f32
  %floor = arith.maximumf %scaled, %zero : f32
  %t = arith.minimumf %floor, %one : f32
  %q0 = call @lerp(%p0, %p1, %t) : (f32, f32, f32) -> f32
  %q1 = call @lerp(%p1, %p2, %t) : (f32, f32, f32) -> f32
  %q2 = call @lerp(%p2, %p3, %t) : (f32, f32, f32) -> f32
  %r0 = call @lerp(%q0, %q1, %t) : (f32, f32, f32) -> f32
  %r1 = call @lerp(%q1, %q2, %t) : (f32, f32, f32) -> f32
  %point = call @lerp(%r0, %r1, %t) : (f32, f32, f32) -> f32
  %chord = arith.subf %r1, %r0 : f32
  %slope = arith.mulf %chord, %three : f32
  return %point, %slope : f32, f32
}
