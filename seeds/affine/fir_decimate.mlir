// A symmetric five-tap filter with zero edges, of which every second sample is kept.
func.func @fir_decimate(%signal: memref<8xi16>, %result: memref<4xi32>) {
  %c8_i32 = arith.constant 8 : i32
  %c4_i32 = arith.constant 4 : i32
  %taps = arith.constant dense<[-1, 4, 10, 4, -1]> : tensor<5xi32>
  %filtered = memref.alloca() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %total = affine.for %k = 0 to 5 iter_args(%acc = %c8_i32) -> (i32) {
      %next = affine.if affine_set<(i, k) : (i + k - 2 >= 0, 9 - i - k >= 0)>(%i, %k) -> i32 {
        %sample = affine.load %signal[%i + %k - 2] : memref<8xi16>
        %wide = arith.extsi %sample : i16 to i32
        %tap = tensor.extract %taps[%k] : tensor<5xi32>
        %term = arith.muli %wide, %tap : i32
        %sum = arith.addi %acc, %term : i32
        affine.yield %sum : i32
      } else {
        affine.yield %acc : i32
      }
      affine.yield %next : i32
    }
    affine.store %total, %filtered[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 7 step 2 {
    %value = affine.load %filtered[%i] : memref<8xi32>
    %scaled = arith.shrsi %value, %c4_i32 : i32
    affine.store %scaled, %result[%i floordiv 2] : memref<4xi32>
  }
  return
}
