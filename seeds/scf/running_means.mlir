// The running mean of eight samples, the mean of the positive ones, and the ratio of the extremes.
func.func @running_means(%samples: tensor<8xi8>) -> (i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %state:4 = scf.for %i = %c0 to %c8 step %c1 iter_args(%mean = %c0_i32, %total = %c0_i32, %count = %c0_i32, %peak = %c0_i32) -> (i32, i32, i32, i32) {
    %one = arith.constant 1 : i32
    %scale = arith.constant 256 : i32
    %byte = tensor.extract %samples[%i] : tensor<8xi8>
    %sample = arith.extsi %byte : i8 to i32
    %position = arith.index_cast %i : index to i32
    %seen = arith.addi %position, %one : i32
    %weight = arith.maxsi %seen, %one : i32
    %scaled = arith.muli %sample, %scale : i32
    %error = arith.subi %scaled, %mean : i32
    %correction = arith.divsi %error, %weight : i32
    %next_mean = arith.addi %mean, %correction : i32
    %positive = arith.cmpi sgt, %sample, %c0_i32 : i32
    %hit = arith.extui %positive : i1 to i32
    %gain = arith.maxsi %sample, %c0_i32 : i32
    %next_total = arith.addi %total, %gain : i32
    %next_count = arith.addi %count, %hit : i32
    %next_peak = arith.maxsi %peak, %sample : i32
    scf.yield %next_mean, %next_total, %next_count, %next_peak : i32, i32, i32, i32
  }
  %hits = arith.maxsi %state#2, %c1_i32 : i32
  %positive_mean = arith.divsi %state#1, %hits : i32
  %first_byte = tensor.extract %samples[%c0] : tensor<8xi8>
  %first = arith.extui %first_byte : i8 to i32
  %level = arith.addi %first, %c1_i32 : i32
  %reference = arith.maxsi %level, %c1_i32 : i32
  %ratio = arith.divsi %state#3, %reference : i32
  return %state#0, %positive_mean, %ratio : i32, i32, i32
}
