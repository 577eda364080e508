// Centres the columns of a table in place and computes their covariance matrix.
func.func @covariance(%data: memref<8x3xf32>, %result: memref<3x3xf32>) {
  %zero = arith.constant 0.0 : f32
  %eight = arith.constant 8.0 : f32
  %f7 = arith.constant 7.0 : f32
  %means = memref.alloca() : memref<3xf32>
  affine.for %j = 0 to 3 {
    %total = affine.for %i = 0 to 8 iter_args(%acc = %zero) -> (f32) {
      %value = affine.load %data[%i, %j] : memref<8x3xf32>
      %sum = arith.addf %acc, %value : f32
      affine.yield %sum : f32
    }
    %mean = arith.divf %total, %eight : f32
    affine.store %mean, %means[%j] : memref<3xf32>
  }
  affine.for %j = 0 to 3 {
    affine.for %i = 0 to 8 {
      %value = affine.load %data[%i, %j] : memref<8x3xf32>
      %mean = affine.load %means[%j] : memref<3xf32>
      %centred = arith.subf %value, %mean : f32
      affine.store %centred, %data[%i, %j] : memref<8x3xf32>
    }
  }
  affine.for %p = 0 to 3 {
    affine.for %q = affine_map<(p) -> (p)>(%p) to 3 {
      %total = affine.for %i = 0 to 8 iter_args(%acc = %zero) -> (f32) {
        %left = affine.load %data[%i, %p] : memref<8x3xf32>
        %right = affine.load %data[%i, %q] : memref<8x3xf32>
        %term = arith.mulf %left, %right : f32
        %sum = arith.addf %acc, %term : f32
        affine.yield %sum : f32
      }
      %scaled = arith.divf %total, %f7 : f32
      affine.store %scaled, %result[%p, %q] : memref<3x3xf32>
      affine.store %scaled, %result[%q, %p] : memref<3x3xf32>
    }
  }
  return
}
