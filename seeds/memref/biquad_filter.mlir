// Filters six samples in place with a second-order section whose two delays persist in a buffer.
func.func @biquad_filter(%samples: memref<6xf32>, %state: memref<2xf32>) {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %c1 = arith.constant 1 : index
  %quarter = arith.constant 0.25 : f32
  %half = arith.constant 0.5 : f32
  %feedback1 = arith.constant -0.5 : f32
  %feedback2 = arith.constant 0.125 : f32
  scf.for %i = %c0 to %c6 step %c1 {
    %x = memref.load %samples[%i] : memref<6xf32>
    %z1 = memref.load %state[%c0] : memref<2xf32>
    %z2 = memref.load %state[%c1] : memref<2xf32>
    %outer = arith.mulf %x, %quarter : f32
    %y = arith.addf %outer, %z1 : f32
    %middle = arith.mulf %x, %half : f32
    %echo1 = arith.mulf %y, %feedback1 : f32
    %partial = arith.subf %middle, %echo1 : f32
    %next_z1 = arith.addf %partial, %z2 : f32
    %echo2 = arith.mulf %y, %feedback2 : f32
    %next_z2 = arith.subf %outer, %echo2 : f32
    memref.store %next_z1, %state[%c0] : memref<2xf32>
    memref.store %next_z2, %state[%c1] : memref<2xf32>
    memref.store %y, %samples[%i] : memref<6xf32>
  }
  return
}
