// Pads a signal by two on each side by reflection and takes the central difference across it.
func.func @reflect_pad(%signal: tensor<4xf32>) -> tensor<6xf32> {
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %two_splat = arith.constant dense<2.0> : tensor<6xf32>
  %padded = tensor.generate {
  ^bb0(%i: index):
    %offset = arith.subi %i, %c2 : index
    %negated = arith.subi %c0, %offset : index
    %left = arith.maxsi %offset, %negated : index
    %mirrored = arith.subi %c6, %left : index
    %source = arith.minsi %left, %mirrored : index
    %sample = tensor.extract %signal[%source] : tensor<4xf32>
    tensor.yield %sample : f32
  } : tensor<8xf32>
  %ahead = tensor.extract_slice %padded[2] [6] [1] : tensor<8xf32> to tensor<6xf32>
  %behind = tensor.extract_slice %padded[0] [6] [1] : tensor<8xf32> to tensor<6xf32>
  %difference = arith.subf %ahead, %behind : tensor<6xf32>
  %slope = arith.divf %difference, %two_splat : tensor<6xf32>
  return %slope : tensor<6xf32>
}
