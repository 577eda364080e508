// Samples a 4x5 grid between its points, with the coordinates clamped to the grid.
func.func private @mix(%a: f32, %b: f32, %t: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %rest = arith.subf %one, %t : f32
  %from_a = arith.mulf %a, %rest : f32
  %from_b = arith.mulf %b, %t : f32
  %sum = arith.addf %from_a, %from_b : f32
  return %sum : f32
}

func.func private @locate(%coordinate: f32, %limit: f32) -> (index, f32) {
  %f0_375 = arith.constant 0.375 : f32
  %zero = arith.constant 0.0 : f32
  %scaled = arith.mulf %coordinate, %f0_375 : f32
  %positive = arith.cmpf ogt, %scaled, %zero : f32
  %floor = arith.select %positive, %scaled, %zero : f32
  %clamped = arith.minimumf %floor, %limit : f32
  %whole = arith.fptosi %clamped : f32 to i32
  %base = arith.sitofp %whole : i32 to f32
  %fraction = arith.subf %clamped, %base : f32
  %cell = arith.index_cast %whole : i32 to index
  return %cell, %fraction : index, f32
}

func.func @bilinear_sample(%grid: tensor<4x5xf32>, %y: f32, %x: f32) -> f32 {
  %three = arith.constant 3.0 : f32
  %four = arith.constant 4.0 : f32
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %top, %ty = call @locate(%y, %three) : (f32, f32) -> (index, f32)
  %left, %tx = call @locate(%x, %four) : (f32, f32) -> (index, f32)
  %below = arith.addi %top, %c1 : index
  %beside = arith.addi %left, %c1 : index
  %bottom = arith.minui %below, %c3 : index
  %right = arith.minsi %beside, %c4 : index
  %top_left = tensor.extract %grid[%top, %left] : tensor<4x5xf32>
  %top_right = tensor.extract %grid[%top, %right] : tensor<4x5xf32>
  %bottom_left = tensor.extract %grid[%bottom, %left] : tensor<4x5xf32>
  %bottom_right = tensor.extract %grid[%bottom, %right] : tensor<4x5xf32>
  %upper = call @mix(%top_left, %top_right, %tx) : (f32, f32, f32) -> f32
  %lower = call @mix(%bottom_left, %bottom_right, %tx) : (f32, f32, f32) -> f32
  %value = call @mix(%upper, %lower, %ty) : (f32, f32, f32) -> f32
  return %value : f32
}
