// The tanh approximation of GELU.
func.func @gelu_tanh(%x: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %half = arith.constant 0.5 : f32
  %cubic = arith.constant 0.044715 : f32
  %root_two_over_pi = arith.constant 0.7978846 : f32
  %square = arith.mulf %x, %x : f32
  %cube = arith.mulf %square, %x : f32
  %bend = arith.mulf %cube, %cubic : f32
  %inner = arith.addf %x, %bend : f32
  %angle = arith.mulf %inner, %root_two_over_pi : f32
  %squashed = math.tanh %angle : f32
  %gate = arith.addf %squashed, %one : f32
  %halved = arith.mulf %x, %half : f32
  %result = arith.mulf %halved, %gate : f32
  return %result : f32
}
