// The Levenshtein distance between two strings over a four-letter alphabet (the low two bits).
func.func private @min3(%a: i32, %b: i32, %c: i32) -> i32 {
  %partial = arith.minsi %a, %b : i32
  %least = arith.minsi %partial, %c : i32
  return %least : i32
}

func.func @edit_distance(%source: memref<6xi8>, %target: memref<5xi8>) -> i32 {
  %c3_i8 = arith.constant 3 : i8
  %c0_i8 = arith.constant 0 : i8
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %table = memref.alloca() : memref<7x6xi32>
  affine.for %i = 0 to 7 {
    %cost = arith.index_cast %i : index to i32
    affine.store %cost, %table[%i, 0] : memref<7x6xi32>
  }
  affine.for %j = 0 to 6 {
    %cost = arith.index_cast %j : index to i32
    affine.store %cost, %table[0, %j] : memref<7x6xi32>
  }
  affine.for %i = 1 to 7 {
    affine.for %j = 1 to 6 {
      %a = affine.load %source[%i - 1] : memref<6xi8>
      %b = affine.load %target[%j - 1] : memref<5xi8>
      %bits = arith.xori %a, %b : i8
      %letter_bits = arith.andi %bits, %c3_i8 : i8
      %differ = arith.cmpi ne, %letter_bits, %c0_i8 : i8
      %penalty = arith.extui %differ : i1 to i32
      %diagonal = affine.load %table[%i - 1, %j - 1] : memref<7x6xi32>
      %above = affine.load %table[%i - 1, %j] : memref<7x6xi32>
      %left = affine.load %table[%i, %j - 1] : memref<7x6xi32>
      %replace = arith.addi %diagonal, %penalty : i32
      %delete = arith.addi %above, %c1_i32 : i32
      %insert = arith.addi %left, %c1_i32 : i32
      %best = func.call @min3(%replace, %delete, %insert) : (i32, i32, i32) -> i32
      affine.store %best, %table[%i, %j] : memref<7x6xi32>
    }
  }
  %distance = affine.load %table[6, 5] : memref<7x6xi32>
  %positive = arith.cmpi sgt, %distance, %c0_i32 : i32
  cf.assert %positive, "check failed"
  return %distance : i32
}
