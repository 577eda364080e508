module {
  func.func @covariance(%data: memref<8x2xf32>, %means: memref<2xf32>, %value: f32) {
    %zero = arith.constant 0.000000e+00 : f32
    affine.for %j = 0 to 2 {
      %total = affine.for %i = 0 to 8 iter_args(%acc = %zero) -> (f32) {
        %value_0 = affine.load %data[%i, %j] : memref<8x2xf32>
        %sum = arith.addf %acc, %value_0 : f32
        affine.yield %sum : f32
      }
      affine.store %total, %means[%j] : memref<2xf32>
    }
    return
  }
}
