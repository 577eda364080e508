// The cheapest vertical seam through an unsigned image: edge energy, then costs accumulated from the top.
func.func @seam_carving(%image: memref<4x6xi8>, %costs: memref<4x6xi32>) -> i32 {
  %c1000_i32 = arith.constant 1000 : i32
  %c4000_i32 = arith.constant 4000 : i32
  affine.for %y = 0 to 4 {
    affine.for %x = 0 to 6 {
      affine.store %c1000_i32, %costs[%y, %x] : memref<4x6xi32>
    }
  }
  affine.for %y = 0 to 4 {
    affine.for %x = 1 to 5 {
      %west = affine.load %image[%y, %x - 1] : memref<4x6xi8>
      %east = affine.load %image[%y, %x + 1] : memref<4x6xi8>
      %west_wide = arith.extui %west : i8 to i32
      %east_wide = arith.extui %east : i8 to i32
      %slope = arith.subi %east_wide, %west_wide : i32
      %energy = math.absi %slope : i32
      affine.store %energy, %costs[%y, %x] : memref<4x6xi32>
    }
  }
  affine.for %y = 1 to 4 {
    affine.for %x = 1 to 5 {
      %left = affine.load %costs[%y - 1, %x - 1] : memref<4x6xi32>
      %above = affine.load %costs[%y - 1, %x] : memref<4x6xi32>
      %right = affine.load %costs[%y - 1, %x + 1] : memref<4x6xi32>
      %own = affine.load %costs[%y, %x] : memref<4x6xi32>
      %side = arith.minsi %left, %right : i32
      %cheapest = arith.minsi %side, %above : i32
      %total = arith.addi %own, %cheapest : i32
      affine.store %total, %costs[%y, %x] : memref<4x6xi32>
    }
  }
  %best = affine.for %x = 1 to 5 iter_args(%least = %c4000_i32) -> (i32) {
    %total = affine.load %costs[3, %x] : memref<4x6xi32>
    %smaller = arith.minsi %least, %total : i32
    affine.yield %smaller : i32
  }
  return %best : i32
}
