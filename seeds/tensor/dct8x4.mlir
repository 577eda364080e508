// The scaled eight-point DCT (Arai, Agui and Nakajima) of each of four rows.
func.func @dct8x4(%block: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %cos4 = arith.constant 0.70710677 : f32
  %cos6 = arith.constant 0.38268343 : f32
  %cos2_minus_cos6 = arith.constant 0.5411961 : f32
  %cos2_plus_cos6 = arith.constant 1.306563 : f32
  %zeros_empty = tensor.empty() : tensor<4x8xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%zeros_empty : tensor<4x8xf32>) -> tensor<4x8xf32>
  %result = scf.for %row = %c0 to %c4 step %c1 iter_args(%acc = %zeros) -> (tensor<4x8xf32>) {
    %x0 = tensor.extract %block[%row, %c0] : tensor<4x8xf32>
    %x1 = tensor.extract %block[%row, %c1] : tensor<4x8xf32>
    %x2 = tensor.extract %block[%row, %c2] : tensor<4x8xf32>
    %x3 = tensor.extract %block[%row, %c3] : tensor<4x8xf32>
    %x4 = tensor.extract %block[%row, %c4] : tensor<4x8xf32>
    %x5 = tensor.extract %block[%row, %c5] : tensor<4x8xf32>
    %x6 = tensor.extract %block[%row, %c6] : tensor<4x8xf32>
    %x7 = tensor.extract %block[%row, %c7] : tensor<4x8xf32>
    %sum0 = arith.addf %x0, %x7 : f32
    %diff0 = arith.subf %x0, %x7 : f32
    %sum1 = arith.addf %x1, %x6 : f32
    %diff1 = arith.subf %x1, %x6 : f32
    %sum2 = arith.addf %x2, %x5 : f32
    %diff2 = arith.subf %x2, %x5 : f32
    %sum3 = arith.addf %x3, %x4 : f32
    %diff3 = arith.subf %x3, %x4 : f32
    %outer = arith.addf %sum0, %sum3 : f32
    %outer_gap = arith.subf %sum0, %sum3 : f32
    %inner = arith.addf %sum1, %sum2 : f32
    %inner_gap = arith.subf %sum1, %sum2 : f32
    %y0 = arith.addf %outer, %inner : f32
    %y4 = arith.subf %outer, %inner : f32
    %gaps = arith.addf %inner_gap, %outer_gap : f32
    %turned = arith.mulf %gaps, %cos4 : f32
    %y2 = arith.addf %outer_gap, %turned : f32
    %y6 = arith.subf %outer_gap, %turned : f32
    %near = arith.addf %diff3, %diff2 : f32
    %middle = arith.addf %diff2, %diff1 : f32
    %far = arith.addf %diff1, %diff0 : f32
    %spread = arith.subf %near, %far : f32
    %shared = arith.mulf %spread, %cos6 : f32
    %near_part = arith.mulf %near, %cos2_minus_cos6 : f32
    %minor = arith.addf %near_part, %shared : f32
    %far_part = arith.mulf %far, %cos2_plus_cos6 : f32
    %major = arith.addf %far_part, %shared : f32
    %middle_part = arith.mulf %middle, %cos4 : f32
    %upper = arith.addf %diff0, %middle_part : f32
    %lower = arith.subf %diff0, %middle_part : f32
    %y5 = arith.addf %lower, %minor : f32
    %y3 = arith.subf %lower, %minor : f32
    %y1 = arith.addf %upper, %major : f32
    %y7 = arith.subf %upper, %major : f32
    %with0 = tensor.insert %y0 into %acc[%row, %c0] : tensor<4x8xf32>
    %with1 = tensor.insert %y1 into %with0[%row, %c1] : tensor<4x8xf32>
    %with2 = tensor.insert %y2 into %with1[%row, %c2] : tensor<4x8xf32>
    %with3 = tensor.insert %y3 into %with2[%row, %c3] : tensor<4x8xf32>
    %with4 = tensor.insert %y4 into %with3[%row, %c4] : tensor<4x8xf32>
    %with5 = tensor.insert %y5 into %with4[%row, %c5] : tensor<4x8xf32>
    %with6 = tensor.insert %y6 into %with5[%row, %c6] : tensor<4x8xf32>
    %with7 = tensor.insert %y7 into %with6[%row, %c7] : tensor<4x8xf32>
    scf.yield %with7 : tensor<4x8xf32>
  }
  return %result : tensor<4x8xf32>
}
