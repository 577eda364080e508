// y = transpose(a) * (a * x), through a scratch vector.
func.func @normal_equations_product(%a: memref<4x6xf32>, %x: memref<6xf32>, %y: memref<6xf32>) {
  %zero = arith.constant 0.0 : f32
  %image = memref.alloca() : memref<4xf32>
  affine.for %j = 0 to 6 {
    affine.store %zero, %y[%j] : memref<6xf32>
  }
  affine.for %i = 0 to 4 {
    %dot = affine.for %j = 0 to 6 iter_args(%acc = %zero) -> (f32) {
      %entry = affine.load %a[%i, %j] : memref<4x6xf32>
      %value = affine.load %x[%j] : memref<6xf32>
      %term = arith.mulf %entry, %value : f32
      %sum = arith.addf %acc, %term : f32
      affine.yield %sum : f32
    }
    affine.store %dot, %image[%i] : memref<4xf32>
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %entry = affine.load %a[%i, %j] : memref<4x6xf32>
      %value = affine.load %image[%i] : memref<4xf32>
      %term = arith.mulf %entry, %value : f32
      %acc = affine.load %y[%j] : memref<6xf32>
      %sum = arith.addf %acc, %term : f32
      affine.store %sum, %y[%j] : memref<6xf32>
    }
  }
  return
}
