// All-pairs shortest paths of a graph with unsigned 8-bit edge lengths.
func.func @floyd_warshall(%lengths: memref<5x5xi8>, %paths: memref<5x5xi32>) {
  %c0_i32 = arith.constant 0 : i32
  affine.for %i = 0 to 5 {
    affine.for %j = 0 to 5 {
      %length = affine.load %lengths[%i, %j] : memref<5x5xi8>
      %wide = arith.extui %length : i8 to i32
      affine.store %wide, %paths[%i, %j] : memref<5x5xi32>
    }
  }
  affine.for %i = 0 to 5 {
    affine.store %c0_i32, %paths[%i, %i] : memref<5x5xi32>
  }
  affine.for %k = 0 to 5 {
    affine.for %i = 0 to 5 {
      affine.for %j = 0 to 5 {
        %first = affine.load %paths[%i, %k] : memref<5x5xi32>
        %second = affine.load %paths[%k, %j] : memref<5x5xi32>
        %detour = arith.addi %first, %second : i32
        %direct = affine.load %paths[%i, %j] : memref<5x5xi32>
        %shorter = arith.cmpi slt, %detour, %direct : i32
        %best = arith.select %shorter, %detour, %direct : i32
        affine.store %best, %paths[%i, %j] : memref<5x5xi32>
      }
    }
  }
  %out = affine.load %paths[0, 2] : memref<5x5xi32>
  %onward = affine.load %paths[2, 4] : memref<5x5xi32>
  %whole = affine.load %paths[0, 4] : memref<5x5xi32>
  %via = arith.addi %out, %onward : i32
  %triangle = arith.cmpi sle, %whole, %via : i32
  cf.assert %triangle, "check failed"
  return
}
