// The rank of each of six integers in a stable ascending sort.
func.func @stable_ranks(%keys: tensor<6xi32>) -> tensor<6xi32> {
  %c0_i32 = arith.constant 0 : i32
  %c15_i32 = arith.constant 15 : i32
  %zeros_empty = tensor.empty() : tensor<6xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<6xi32>) -> tensor<6xi32>
  %ranks = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%keys, %keys : tensor<6xi32>, tensor<6xi32>) outs(%zeros : tensor<6xi32>) {
  ^bb0(%mine: i32, %other: i32, %acc: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %smaller = arith.cmpi slt, %other, %mine : i32
    %tied = arith.cmpi eq, %other, %mine : i32
    %earlier = arith.cmpi ult, %j, %i : index
    %tie_wins = arith.andi %tied, %earlier : i1
    %ahead = arith.ori %smaller, %tie_wins : i1
    %step = arith.extui %ahead : i1 to i32
    %count = arith.addi %acc, %step : i32
    linalg.yield %count : i32
  } -> tensor<6xi32>
  %start_empty = tensor.empty() : tensor<i32>
  %start = linalg.fill ins(%c0_i32 : i32) outs(%start_empty : tensor<i32>) -> tensor<i32>
  %total = linalg.reduce ins(%ranks : tensor<6xi32>) outs(%start : tensor<i32>) dimensions = [0]
      (%rank: i32, %acc: i32) {
    %sum = arith.addi %rank, %acc : i32
    linalg.yield %sum : i32
  }
  %rank_sum = tensor.extract %total[] : tensor<i32>
  %complete = arith.cmpi eq, %rank_sum, %c15_i32 : i32
  cf.assert %complete, "check failed"
  return %ranks : tensor<6xi32>
}
