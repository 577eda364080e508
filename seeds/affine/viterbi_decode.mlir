// The cheapest path through three states over five steps, with unsigned byte costs.
func.func @viterbi_decode(%transition: memref<3x3xi8>, %emission: memref<5x3xi8>, %path: memref<5xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c65535_i32 = arith.constant 65535 : i32
  %c2147483647_i32 = arith.constant 2147483647 : i32
  %c4_i32 = arith.constant 4 : i32
  %c2_i32 = arith.constant 2 : i32
  %c3_i32 = arith.constant 3 : i32
  %costs = memref.alloca() : memref<5x3xi32>
  %origins = memref.alloca() : memref<5x3xi32>
  affine.for %s = 0 to 3 {
    %byte = affine.load %emission[0, %s] : memref<5x3xi8>
    %cost = arith.extui %byte : i8 to i32
    affine.store %cost, %costs[0, %s] : memref<5x3xi32>
  }
  affine.for %s = 0 to 3 {
    affine.store %c0_i32, %origins[0, %s] : memref<5x3xi32>
  }
  affine.for %t = 1 to 5 {
    affine.for %s = 0 to 3 {
      %cheapest, %origin = affine.for %p = 0 to 3 iter_args(%best = %c65535_i32, %best_at = %c0_i32) -> (i32, i32) {
        %before = affine.load %costs[%t - 1, %p] : memref<5x3xi32>
        %byte = affine.load %transition[%p, %s] : memref<3x3xi8>
        %move = arith.extui %byte : i8 to i32
        %total = arith.addi %before, %move : i32
        %better = arith.cmpi slt, %total, %best : i32
        %state = arith.index_cast %p : index to i32
        %next_best = arith.select %better, %total, %best : i32
        %next_at = arith.select %better, %state, %best_at : i32
        affine.yield %next_best, %next_at : i32, i32
      }
      %seen = affine.load %emission[%t, %s] : memref<5x3xi8>
      %penalty = arith.extui %seen : i8 to i32
      %cost = arith.addi %cheapest, %penalty : i32
      affine.store %cost, %costs[%t, %s] : memref<5x3xi32>
      affine.store %origin, %origins[%t, %s] : memref<5x3xi32>
    }
  }
  %winner = affine.for %s = 0 to 3 iter_args(%best = %c2147483647_i32) -> (i32) {
    %cost = affine.load %costs[4, %s] : memref<5x3xi32>
    %field = arith.muli %cost, %c4_i32 : i32
    %state = arith.index_cast %s : index to i32
    %key = arith.addi %field, %state : i32
    %smaller = arith.minui %best, %key : i32
    affine.yield %smaller : i32
  }
  %final_cost = arith.shrsi %winner, %c2_i32 : i32
  %final_state = arith.andi %winner, %c3_i32 : i32
  %start = affine.for %k = 0 to 5 iter_args(%state = %final_state) -> (i32) {
    affine.store %state, %path[4 - %k] : memref<5xi32>
    %t = affine.apply affine_map<(k) -> (4 - k)>(%k)
    %s = arith.index_cast %state : i32 to index
    %previous = memref.load %origins[%t, %s] : memref<5x3xi32>
    affine.yield %previous : i32
  }
  %emitted = affine.for %t = 0 to 5 iter_args(%acc = %c0_i32) -> (i32) {
    %state = affine.load %path[%t] : memref<5xi32>
    %s = arith.index_cast %state : i32 to index
    %byte = memref.load %emission[%t, %s] : memref<5x3xi8>
    %cost = arith.extui %byte : i8 to i32
    %sum = arith.addi %acc, %cost : i32
    affine.yield %sum : i32
  }
  %covered = arith.cmpi sle, %emitted, %final_cost : i32
  cf.assert %covered, "check failed"
  return %final_cost : i32
}
