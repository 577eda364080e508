// Rotates a square image a quarter turn clockwise in place: a transpose, then mirrored rows.
func.func @rotate_image(%image: memref<5x5xi16>) {
  affine.for %i = 0 to 5 {
    affine.for %j = affine_map<(i) -> (i + 1)>(%i) to 5 {
      %upper = affine.load %image[%i, %j] : memref<5x5xi16>
      %lower = affine.load %image[%j, %i] : memref<5x5xi16>
      affine.store %lower, %image[%i, %j] : memref<5x5xi16>
      affine.store %upper, %image[%j, %i] : memref<5x5xi16>
    }
  }
  affine.for %i = 0 to 5 {
    affine.for %j = 0 to 2 {
      %left = affine.load %image[%i, %j] : memref<5x5xi16>
      %right = affine.load %image[%i, 4 - %j] : memref<5x5xi16>
      affine.store %right, %image[%i, %j] : memref<5x5xi16>
      affine.store %left, %image[%i, 4 - %j] : memref<5x5xi16>
    }
  }
  return
}
