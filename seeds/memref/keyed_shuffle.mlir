// A Fisher-Yates shuffle of eight items, driven by a 16-bit xorshift generator.
func.func private @swap(%items: memref<8xi32>, %i: index, %j: index) {
  %first = memref.load %items[%i] : memref<8xi32>
  %second = memref.load %items[%j] : memref<8xi32>
  memref.store %second, %items[%i] : memref<8xi32>
  memref.store %first, %items[%j] : memref<8xi32>
  return
}

func.func @keyed_shuffle(%items: memref<8xi32>, %key: i16) -> i16 {
  %c1_i16 = arith.constant 1 : i16
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c1 = arith.constant 1 : index
  %c7_i16 = arith.constant 7 : i16
  %c9_i16 = arith.constant 9 : i16
  %c8_i16 = arith.constant 8 : i16
  %c8 = arith.constant 8 : index
  %c0_i16 = arith.constant 0 : i16
  %start = arith.ori %key, %c1_i16 : i16
  %final = scf.for %i = %c0 to %c7 step %c1 iter_args(%state = %start) -> (i16) {
    %left = arith.shli %state, %c7_i16 : i16
    %first = arith.xori %state, %left : i16
    %right = arith.shrui %first, %c9_i16 : i16
    %second = arith.xori %first, %right : i16
    %again = arith.shli %second, %c8_i16 : i16
    %next = arith.xori %second, %again : i16
    %draw = arith.index_castui %next : i16 to index
    %remaining = arith.subi %c8, %i : index
    %offset = arith.remsi %draw, %remaining : index
    %j = arith.addi %i, %offset : index
    func.call @swap(%items, %i, %j) : (memref<8xi32>, index, index) -> ()
    scf.yield %next : i16
  }
  %alive = arith.cmpi ne, %final, %c0_i16 : i16
  cf.assert %alive, "check failed"
  return %final : i16
}
