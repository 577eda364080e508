// Dithers an unsigned 8-bit image to black and white, pushing the error right and down-left.
func.func @error_diffusion(%image: memref<4x6xi8>) {
  %c0_i32 = arith.constant 0 : i32
  %c127_i32 = arith.constant 127 : i32
  %c255_i32 = arith.constant 255 : i32
  %c2_i32 = arith.constant 2 : i32
  %errors = memref.alloca() : memref<5x8xi32>
  affine.for %i = 0 to 5 {
    affine.for %j = 0 to 8 {
      affine.store %c0_i32, %errors[%i, %j] : memref<5x8xi32>
    }
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %pixel = affine.load %image[%i, %j] : memref<4x6xi8>
      %level = arith.extui %pixel : i8 to i32
      %carried = affine.load %errors[%i, %j + 1] : memref<5x8xi32>
      %wanted = arith.addi %level, %carried : i32
      %bright = arith.cmpi sgt, %wanted, %c127_i32 : i32
      %shown = arith.select %bright, %c255_i32, %c0_i32 : i32
      %narrow = arith.trunci %shown : i32 to i8
      affine.store %narrow, %image[%i, %j] : memref<4x6xi8>
      %error = arith.subi %wanted, %shown : i32
      %half = arith.divsi %error, %c2_i32 : i32
      %quarter = arith.shrsi %error, %c2_i32 : i32
      %right = affine.load %errors[%i, %j + 2] : memref<5x8xi32>
      %new_right = arith.addi %right, %half : i32
      affine.store %new_right, %errors[%i, %j + 2] : memref<5x8xi32>
      %behind = affine.load %errors[%i + 1, %j] : memref<5x8xi32>
      %new_behind = arith.addi %behind, %quarter : i32
      affine.store %new_behind, %errors[%i + 1, %j] : memref<5x8xi32>
      affine.store %quarter, %errors[%i + 1, %j + 1] : memref<5x8xi32>
    }
  }
  return
}
