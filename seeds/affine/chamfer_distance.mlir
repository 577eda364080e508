// The 3-4 chamfer distance to the nearest odd pixel, in a forward and a backward sweep inside a border.
func.func @chamfer_distance(%mask: memref<3x4xi8>, %distances: memref<3x4xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %c3_i32 = arith.constant 3 : i32
  %c4_i32 = arith.constant 4 : i32
  %c99_i32 = arith.constant 99 : i32
  %field = memref.alloca() : memref<5x6xi32>
  affine.for %y = 0 to 5 {
    affine.for %x = 0 to 6 {
      affine.store %c99_i32, %field[%y, %x] : memref<5x6xi32>
    }
  }
  affine.for %y = 1 to 4 {
    affine.for %x = 1 to 5 {
      %pixel = affine.load %mask[%y - 1, %x - 1] : memref<3x4xi8>
      %is_set = arith.trunci %pixel : i8 to i1
      %start = arith.select %is_set, %c0_i32, %c99_i32 : i32
      affine.store %start, %field[%y, %x] : memref<5x6xi32>
      %own = affine.load %field[%y, %x] : memref<5x6xi32>
      %west = affine.load %field[%y, %x - 1] : memref<5x6xi32>
      %north = affine.load %field[%y - 1, %x] : memref<5x6xi32>
      %north_west = affine.load %field[%y - 1, %x - 1] : memref<5x6xi32>
      %north_east = affine.load %field[%y - 1, %x + 1] : memref<5x6xi32>
      %side = arith.minsi %west, %north : i32
      %corner = arith.minsi %north_west, %north_east : i32
      %straight = arith.addi %side, %c3_i32 : i32
      %diagonal = arith.addi %corner, %c4_i32 : i32
      %step = arith.minsi %straight, %diagonal : i32
      %nearest = arith.minsi %own, %step : i32
      affine.store %nearest, %field[%y, %x] : memref<5x6xi32>
    }
  }
  affine.for %y = 1 to 4 {
    affine.for %x = 1 to 5 {
      %own = affine.load %field[4 - %y, 5 - %x] : memref<5x6xi32>
      %east = affine.load %field[4 - %y, 6 - %x] : memref<5x6xi32>
      %south = affine.load %field[5 - %y, 5 - %x] : memref<5x6xi32>
      %south_east = affine.load %field[5 - %y, 6 - %x] : memref<5x6xi32>
      %south_west = affine.load %field[5 - %y, 4 - %x] : memref<5x6xi32>
      %side = arith.minsi %east, %south : i32
      %corner = arith.minsi %south_east, %south_west : i32
      %straight = arith.addi %side, %c3_i32 : i32
      %diagonal = arith.addi %corner, %c4_i32 : i32
      %step = arith.minsi %straight, %diagonal : i32
      %nearest = arith.minsi %own, %step : i32
      affine.store %nearest, %field[4 - %y, 5 - %x] : memref<5x6xi32>
      %settled = affine.load %field[4 - %y, 5 - %x] : memref<5x6xi32>
      affine.store %settled, %distances[3 - %y, 4 - %x] : memref<3x4xi32>
    }
  }
  return
}
