// The reversible 5/3 wavelet in place: predict the odd samples, update the even ones, then gather each band.
func.func @legall_wavelet(%signal: memref<9xi16>, %low: memref<5xi32>, %high: memref<4xi32>) {
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %work = memref.alloca() : memref<10xi32>
  affine.for %i = 0 to 9 {
    %sample = affine.load %signal[%i] : memref<9xi16>
    %wide = arith.extsi %sample : i16 to i32
    affine.store %wide, %work[%i] : memref<10xi32>
  }
  affine.for %i = 1 to 9 step 2 {
    %left = affine.load %work[%i - 1] : memref<10xi32>
    %odd = affine.load %work[%i] : memref<10xi32>
    %right = affine.load %work[%i + 1] : memref<10xi32>
    %around = arith.addi %left, %right : i32
    %guess = arith.shrsi %around, %c1_i32 : i32
    %detail = arith.subi %odd, %guess : i32
    affine.store %detail, %work[%i] : memref<10xi32>
    %band = affine.load %work[%i] : memref<10xi32>
    affine.store %band, %high[%i floordiv 2] : memref<4xi32>
  }
  affine.for %i = 2 to 7 step 2 {
    %left = affine.load %work[%i - 1] : memref<10xi32>
    %even = affine.load %work[%i] : memref<10xi32>
    %right = affine.load %work[%i + 1] : memref<10xi32>
    %around = arith.addi %left, %right : i32
    %rounded = arith.addi %around, %c2_i32 : i32
    %lift = arith.shrsi %rounded, %c2_i32 : i32
    %smooth = arith.addi %even, %lift : i32
    affine.store %smooth, %work[%i] : memref<10xi32>
  }
  affine.for %i = 0 to 9 step 2 {
    %band = affine.load %work[%i] : memref<10xi32>
    affine.store %band, %low[%i floordiv 2] : memref<5xi32>
  }
  return
}
