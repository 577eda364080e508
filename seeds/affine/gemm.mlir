// c = 3 * c + alpha * a * b on integer matrices.
func.func @gemm(%alpha: i32, %a: memref<4x6xi32>, %b: memref<6x5xi32>, %c: memref<4x5xi32>) {
  %c3_i32 = arith.constant 3 : i32
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 5 {
      %old = affine.load %c[%i, %j] : memref<4x5xi32>
      %scaled = arith.muli %old, %c3_i32 : i32
      affine.store %scaled, %c[%i, %j] : memref<4x5xi32>
    }
    affine.for %k = 0 to 6 {
      affine.for %j = 0 to 5 {
        %left = affine.load %a[%i, %k] : memref<4x6xi32>
        %right = affine.load %b[%k, %j] : memref<6x5xi32>
        %weighted = arith.muli %alpha, %left : i32
        %term = arith.muli %weighted, %right : i32
        %acc = affine.load %c[%i, %j] : memref<4x5xi32>
        %sum = arith.addi %acc, %term : i32
        affine.store %sum, %c[%i, %j] : memref<4x5xi32>
      }
    }
  }
  return
}
