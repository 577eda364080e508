// The AES ShiftRows, MixColumns and AddRoundKey steps on a 4x4 state, in place.
func.func @aes_round_mix(%state: memref<4x4xi8>, %key: memref<4x4xi8>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c7_i8 = arith.constant 7 : i8
  %c27_i8 = arith.constant 27 : i8
  %c1_i8 = arith.constant 1 : i8
  %shifted = memref.alloca() : memref<4x4xi8>
  scf.for %row = %c0 to %c4 step %c1 {
    scf.for %column = %c0 to %c4 step %c1 {
      %ahead = arith.addi %column, %row : index
      %source = arith.remui %ahead, %c4 : index
      %byte = memref.load %state[%row, %source] : memref<4x4xi8>
      memref.store %byte, %shifted[%row, %column] : memref<4x4xi8>
    }
  }
  scf.for %column = %c0 to %c4 step %c1 {
    %s0 = memref.load %shifted[%c0, %column] : memref<4x4xi8>
    %s1 = memref.load %shifted[%c1, %column] : memref<4x4xi8>
    %s2 = memref.load %shifted[%c2, %column] : memref<4x4xi8>
    %s3 = memref.load %shifted[%c3, %column] : memref<4x4xi8>
    %upper = arith.xori %s0, %s1 : i8
    %lower = arith.xori %s2, %s3 : i8
    %all = arith.xori %upper, %lower : i8
    %pair0 = arith.xori %s0, %s1 : i8
    %sign0 = arith.shrsi %pair0, %c7_i8 : i8
    %poly0 = arith.andi %sign0, %c27_i8 : i8
    %moved0 = arith.shli %pair0, %c1_i8 : i8
    %doubled0 = arith.xori %moved0, %poly0 : i8
    %others0 = arith.xori %all, %s0 : i8
    %mixed0 = arith.xori %others0, %doubled0 : i8
    memref.store %mixed0, %state[%c0, %column] : memref<4x4xi8>
    %pair1 = arith.xori %s1, %s2 : i8
    %sign1 = arith.shrsi %pair1, %c7_i8 : i8
    %poly1 = arith.andi %sign1, %c27_i8 : i8
    %moved1 = arith.shli %pair1, %c1_i8 : i8
    %doubled1 = arith.xori %moved1, %poly1 : i8
    %others1 = arith.xori %all, %s1 : i8
    %mixed1 = arith.xori %others1, %doubled1 : i8
    memref.store %mixed1, %state[%c1, %column] : memref<4x4xi8>
    %pair2 = arith.xori %s2, %s3 : i8
    %sign2 = arith.shrsi %pair2, %c7_i8 : i8
    %poly2 = arith.andi %sign2, %c27_i8 : i8
    %moved2 = arith.shli %pair2, %c1_i8 : i8
    %doubled2 = arith.xori %moved2, %poly2 : i8
    %others2 = arith.xori %all, %s2 : i8
    %mixed2 = arith.xori %others2, %doubled2 : i8
    memref.store %mixed2, %state[%c2, %column] : memref<4x4xi8>
    %pair3 = arith.xori %s3, %s0 : i8
    %sign3 = arith.shrsi %pair3, %c7_i8 : i8
    %poly3 = arith.andi %sign3, %c27_i8 : i8
    %moved3 = arith.shli %pair3, %c1_i8 : i8
    %doubled3 = arith.xori %moved3, %poly3 : i8
    %others3 = arith.xori %all, %s3 : i8
    %mixed3 = arith.xori %others3, %doubled3 : i8
    memref.store %mixed3, %state[%c3, %column] : memref<4x4xi8>
    %new_upper = arith.xori %mixed0, %mixed1 : i8
    %new_lower = arith.xori %mixed2, %mixed3 : i8
    %new_all = arith.xori %new_upper, %new_lower : i8
    %conserved = arith.cmpi eq, %new_all, %all : i8
    cf.assert %conserved, "check failed"
  }
  scf.for %column = %c0 to %c4 step %c1 {
    scf.for %row = %c0 to %c4 step %c1 {
      %byte = memref.load %state[%row, %column] : memref<4x4xi8>
      %secret = memref.load %key[%row, %column] : memref<4x4xi8>
      %keyed = arith.xori %byte, %secret : i8
      memref.store %keyed, %state[%row, %column] : memref<4x4xi8>
    }
  }
  return
}
