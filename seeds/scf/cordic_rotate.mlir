// Cosine and sine in Q14 of an angle in degrees, clamped to a quarter turn, by eight CORDIC steps.
func.func @cordic_rotate(%angle: i16) -> (i32, i32) {
  %c286_i32 = arith.constant 286 : i32
  %cm25736_i32 = arith.constant -25736 : i32
  %c25736_i32 = arith.constant 25736 : i32
  %c9949_i32 = arith.constant 9949 : i32
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %arctangents = arith.constant dense<[12868, 7596, 4014, 2037, 1023, 512, 256, 128]> : tensor<8xi32>
  %wide = arith.extsi %angle : i16 to i32
  %radians = arith.muli %wide, %c286_i32 : i32
  %floor = arith.maxsi %radians, %cm25736_i32 : i32
  %target = arith.minsi %floor, %c25736_i32 : i32
  %cosine, %sine, %error = scf.for %i = %c0 to %c8 step %c1 iter_args(%x = %c9949_i32, %y = %c0_i32, %z = %target) -> (i32, i32, i32) {
    %shift = arith.index_cast %i : index to i32
    %dx = arith.shrsi %y, %shift : i32
    %dy = arith.shrsi %x, %shift : i32
    %turn = tensor.extract %arctangents[%i] : tensor<8xi32>
    %forward = arith.cmpi sge, %z, %c0_i32 : i32
    %next_x, %next_y, %next_z = scf.if %forward -> (i32, i32, i32) {
      %x_less = arith.subi %x, %dx : i32
      %y_more = arith.addi %y, %dy : i32
      %z_less = arith.subi %z, %turn : i32
      scf.yield %x_less, %y_more, %z_less : i32, i32, i32
    } else {
      %x_more = arith.addi %x, %dx : i32
      %y_less = arith.subi %y, %dy : i32
      %z_more = arith.addi %z, %turn : i32
      scf.yield %x_more, %y_less, %z_more : i32, i32, i32
    }
    scf.yield %next_x, %next_y, %next_z : i32, i32, i32
  }
  return %cosine, %sine : i32, i32
}
