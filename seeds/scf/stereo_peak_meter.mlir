// The loudest left and the quietest right sample of interleaved audio, and the level of every third.
func.func @stereo_peak_meter(%samples: tensor<10xi8>) -> (i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  %c0_i32 = arith.constant 0 : i32
  %cm1_i32 = arith.constant -1 : i32
  %c255_i32 = arith.constant 255 : i32
  %loudest = scf.for %i = %c0 to %c10 step %c2 iter_args(%peak = %cm1_i32) -> (i32) {
    %sample = tensor.extract %samples[%i] : tensor<10xi8>
    %wide = arith.extsi %sample : i8 to i32
    %level = math.absi %wide : i32
    %higher = arith.maxsi %peak, %level : i32
    scf.yield %higher : i32
  }
  %quietest = scf.for %i = %c1 to %c10 step %c2 iter_args(%trough = %c255_i32) -> (i32) {
    %sample = tensor.extract %samples[%i] : tensor<10xi8>
    %wide = arith.extsi %sample : i8 to i32
    %level = math.absi %wide : i32
    %lower = arith.minsi %trough, %level : i32
    scf.yield %lower : i32
  }
  %total = scf.for %i = %c0 to %c10 step %c3 iter_args(%sum = %c0_i32) -> (i32) {
    %sample = tensor.extract %samples[%i] : tensor<10xi8>
    %wide = arith.extsi %sample : i8 to i32
    %level = math.absi %wide : i32
    %more = arith.addi %sum, %level : i32
    scf.yield %more : i32
  }
  return %loudest, %quietest, %total : i32, i32, i32
}
