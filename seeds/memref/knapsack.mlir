// The best value of five items, with weights from 1 to 4, within each capacity up to 7.
func.func @knapsack(%weights: memref<5xi8>, %values: memref<5xi8>, %best: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %c5 = arith.constant 5 : index
  %c3_i8 = arith.constant 3 : i8
  %c1_i8 = arith.constant 1 : i8
  %c7 = arith.constant 7 : index
  scf.for %c = %c0 to %c8 step %c1 {
    memref.store %c0_i32, %best[%c] : memref<8xi32>
  }
  scf.for %item = %c0 to %c5 step %c1 {
    %code = memref.load %weights[%item] : memref<5xi8>
    %bits = arith.andi %code, %c3_i8 : i8
    %size = arith.addi %bits, %c1_i8 : i8
    %weight = arith.index_cast %size : i8 to index
    %price = memref.load %values[%item] : memref<5xi8>
    %value = arith.extui %price : i8 to i32
    %choices = arith.subi %c8, %weight : index
    scf.for %k = %c0 to %choices step %c1 {
      %capacity = arith.subi %c7, %k : index
      %rest = arith.subi %capacity, %weight : index
      %without = memref.load %best[%capacity] : memref<8xi32>
      %base = memref.load %best[%rest] : memref<8xi32>
      %with = arith.addi %base, %value : i32
      %better = arith.maxsi %without, %with : i32
      memref.store %better, %best[%capacity] : memref<8xi32>
    }
  }
  return
}
