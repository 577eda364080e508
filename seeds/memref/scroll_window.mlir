// Scrolls a frame up one row through views and a scratch copy, appends a row, and sums a column.
func.func @scroll_window(%frame: memref<4x5xi32>, %line: memref<5xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c0_i32 = arith.constant 0 : i32
  %c2 = arith.constant 2 : index
  %c20 = arith.constant 20 : index
  %scratch = memref.alloca() : memref<3x5xi32>
  %lower = memref.subview %frame[1, 0] [3, 5] [1, 1] : memref<4x5xi32> to memref<3x5xi32, strided<[5, 1], offset: 5>>
  %upper = memref.subview %frame[0, 0] [3, 5] [1, 1] : memref<4x5xi32> to memref<3x5xi32, strided<[5, 1]>>
  memref.copy %lower, %scratch : memref<3x5xi32, strided<[5, 1], offset: 5>> to memref<3x5xi32>
  memref.copy %scratch, %upper : memref<3x5xi32> to memref<3x5xi32, strided<[5, 1]>>
  scf.for %j = %c0 to %c5 step %c1 {
    %value = memref.load %line[%j] : memref<5xi32>
    memref.store %value, %frame[%c3, %j] : memref<4x5xi32>
  }
  %flat = memref.collapse_shape %frame [[0, 1]] : memref<4x5xi32> into memref<20xi32>
  %total = scf.for %k = %c2 to %c20 step %c5 iter_args(%acc = %c0_i32) -> (i32) {
    %value = memref.load %flat[%k] : memref<20xi32>
    %sum = arith.addi %acc, %value : i32
    scf.yield %sum : i32
  }
  return %total : i32
}
