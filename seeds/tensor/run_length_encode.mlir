// Run-length encodes the signs of eight samples: the lengths, padded with zeros, and their number.
func.func @run_length_encode(%samples: tensor<8xi16>) -> (tensor<8xi32>, i32) {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c0_i16 = arith.constant 0 : i16
  %zeros_empty = tensor.empty() : tensor<8xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<8xi32>) -> tensor<8xi32>
  %start = tensor.insert %c1_i32 into %zeros[%c0] : tensor<8xi32>
  %lengths, %last = scf.for %i = %c1 to %c8 step %c1 iter_args(%acc = %start, %run = %c0) -> (tensor<8xi32>, index) {
    %before = arith.subi %i, %c1 : index
    %previous = tensor.extract %samples[%before] : tensor<8xi16>
    %current = tensor.extract %samples[%i] : tensor<8xi16>
    %bits = arith.xori %previous, %current : i16
    %flipped = arith.cmpi slt, %bits, %c0_i16 : i16
    %advance = arith.index_castui %flipped : i1 to index
    %slot = arith.addi %run, %advance : index
    %length = tensor.extract %acc[%slot] : tensor<8xi32>
    %longer = arith.addi %length, %c1_i32 : i32
    %next = tensor.insert %longer into %acc[%slot] : tensor<8xi32>
    scf.yield %next, %slot : tensor<8xi32>, index
  }
  %final = tensor.extract %lengths[%last] : tensor<8xi32>
  %used = arith.cmpi sgt, %final, %c0_i32 : i32
  cf.assert %used, "check failed"
  %runs = arith.addi %last, %c1 : index
  %count = arith.index_cast %runs : index to i32
  return %lengths, %count : tensor<8xi32>, i32
}
