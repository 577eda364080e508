// The sum of squares of ten samples, read four lanes at a time, and each sample's gain applied.
func.func @padded_row_energy(%samples: tensor<10xi16>, %gain: i16) -> (i32, tensor<10xi16>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c0_i16 = arith.constant 0 : i16
  %head = vector.transfer_read %samples[%c0], %c0_i16 : tensor<10xi16>, vector<4xi16>
  %middle = vector.transfer_read %samples[%c4], %c0_i16 : tensor<10xi16>, vector<4xi16>
  %tail = vector.transfer_read %samples[%c8], %c0_i16 : tensor<10xi16>, vector<4xi16>
  %head_wide = arith.extsi %head : vector<4xi16> to vector<4xi32>
  %middle_wide = arith.extsi %middle : vector<4xi16> to vector<4xi32>
  %tail_wide = arith.extsi %tail : vector<4xi16> to vector<4xi32>
  %head_squares = arith.muli %head_wide, %head_wide : vector<4xi32>
  %middle_squares = arith.muli %middle_wide, %middle_wide : vector<4xi32>
  %tail_squares = arith.muli %tail_wide, %tail_wide : vector<4xi32>
  %partial = arith.addi %head_squares, %middle_squares : vector<4xi32>
  %lanes = arith.addi %partial, %tail_squares : vector<4xi32>
  %energy = vector.reduction <add>, %lanes : vector<4xi32> into i32
  %gains = vector.broadcast %gain : i16 to vector<4xi16>
  %head_scaled = arith.muli %head, %gains : vector<4xi16>
  %middle_scaled = arith.muli %middle, %gains : vector<4xi16>
  %tail_scaled = arith.muli %tail, %gains : vector<4xi16>
  %first = vector.transfer_write %head_scaled, %samples[%c0] : vector<4xi16>, tensor<10xi16>
  %second = vector.transfer_write %middle_scaled, %first[%c4] : vector<4xi16>, tensor<10xi16>
  %scaled = vector.transfer_write %tail_scaled, %second[%c8] : vector<4xi16>, tensor<10xi16>
  return %energy, %scaled : i32, tensor<10xi16>
}
