// Sharpens each inner row of an unsigned 8-bit image against the rows above and below it.
func.func @row_sharpen(%image: tensor<5x8xi8>) -> tensor<5x8xi8> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %c0_i8 = arith.constant 0 : i8
  %c1_i16_splat = arith.constant dense<1> : vector<8xi16>
  %c2_i16_splat = arith.constant dense<2> : vector<8xi16>
  %c0_i16_splat = arith.constant dense<0> : vector<8xi16>
  %c255_i16_splat = arith.constant dense<255> : vector<8xi16>
  %result = scf.for %i = %c1 to %c4 step %c1 iter_args(%acc = %image) -> (tensor<5x8xi8>) {
    %before = arith.subi %i, %c1 : index
    %after = arith.addi %i, %c1 : index
    %above = vector.transfer_read %image[%before, %c0], %c0_i8 {in_bounds = [true]} : tensor<5x8xi8>, vector<8xi8>
    %here = vector.transfer_read %image[%i, %c0], %c0_i8 {in_bounds = [true]} : tensor<5x8xi8>, vector<8xi8>
    %below = vector.transfer_read %image[%after, %c0], %c0_i8 {in_bounds = [true]} : tensor<5x8xi8>, vector<8xi8>
    %above_wide = arith.extui %above : vector<8xi8> to vector<8xi16>
    %here_wide = arith.extui %here : vector<8xi8> to vector<8xi16>
    %below_wide = arith.extui %below : vector<8xi8> to vector<8xi16>
    %around = arith.addi %above_wide, %below_wide : vector<8xi16>
    %blur = arith.shrsi %around, %c1_i16_splat : vector<8xi16>
    %doubled = arith.muli %here_wide, %c2_i16_splat : vector<8xi16>
    %sharp = arith.subi %doubled, %blur : vector<8xi16>
    %floor = arith.maxsi %sharp, %c0_i16_splat : vector<8xi16>
    %clamped = arith.minsi %floor, %c255_i16_splat : vector<8xi16>
    %row = arith.trunci %clamped : vector<8xi16> to vector<8xi8>
    %next = vector.transfer_write %row, %acc[%i, %c0] {in_bounds = [true]} : vector<8xi8>, tensor<5x8xi8>
    scf.yield %next : tensor<5x8xi8>
  }
  return %result : tensor<5x8xi8>
}
