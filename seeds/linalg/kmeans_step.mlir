// One k-means step on unsigned bytes: assigns six points to three centres and moves the centres.
func.func @kmeans_step(%points: tensor<6x2xi8>, %centres: tensor<3x2xi8>) -> (tensor<3x2xi8>, tensor<3xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %c2147483647_i32 = arith.constant 2147483647 : i32
  %c2_i32 = arith.constant 2 : i32
  %c3_i32 = arith.constant 3 : i32
  %c1_i32 = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6_i32 = arith.constant 6 : i32
  %pair_zeros_empty = tensor.empty() : tensor<6x3xi32>
  %pair_zeros = linalg.fill ins(%c0_i32 : i32) outs(%pair_zeros_empty : tensor<6x3xi32>) -> tensor<6x3xi32>
  %distances = linalg.generic {
      indexing_maps = [affine_map<(i, c, d) -> (i, d)>, affine_map<(i, c, d) -> (c, d)>, affine_map<(i, c, d) -> (i, c)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%points, %centres : tensor<6x2xi8>, tensor<3x2xi8>) outs(%pair_zeros : tensor<6x3xi32>) {
  ^bb0(%point: i8, %centre: i8, %acc: i32):
    %p = arith.extui %point : i8 to i32
    %q = arith.extui %centre : i8 to i32
    %delta = arith.subi %p, %q : i32
    %square = arith.muli %delta, %delta : i32
    %sum = arith.addi %acc, %square : i32
    linalg.yield %sum : i32
  } -> tensor<6x3xi32>
  %farthest_empty = tensor.empty() : tensor<6xi32>
  %farthest = linalg.fill ins(%c2147483647_i32 : i32) outs(%farthest_empty : tensor<6xi32>) -> tensor<6xi32>
  %tagged = linalg.generic {
      indexing_maps = [affine_map<(i, c) -> (i, c)>, affine_map<(i, c) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%distances : tensor<6x3xi32>) outs(%farthest : tensor<6xi32>) {
  ^bb0(%distance: i32, %acc: i32):
    %c = linalg.index 1 : index
    %label = arith.index_cast %c : index to i32
    %field = arith.shli %distance, %c2_i32 : i32
    %key = arith.ori %field, %label : i32
    %smaller = arith.minsi %acc, %key : i32
    linalg.yield %smaller : i32
  } -> tensor<6xi32>
  %members_init = tensor.empty() : tensor<6x3xi32>
  %members = linalg.generic {
      indexing_maps = [affine_map<(i, c) -> (i)>, affine_map<(i, c) -> (i, c)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%tagged : tensor<6xi32>) outs(%members_init : tensor<6x3xi32>) {
  ^bb0(%key: i32, %out: i32):
    %c = linalg.index 1 : index
    %label = arith.index_cast %c : index to i32
    %nearest = arith.andi %key, %c3_i32 : i32
    %matches = arith.cmpi eq, %nearest, %label : i32
    %member = arith.extui %matches : i1 to i32
    linalg.yield %member : i32
  } -> tensor<6x3xi32>
  %count_zeros_empty = tensor.empty() : tensor<3xi32>
  %count_zeros = linalg.fill ins(%c0_i32 : i32) outs(%count_zeros_empty : tensor<3xi32>) -> tensor<3xi32>
  %counts = linalg.reduce ins(%members : tensor<6x3xi32>) outs(%count_zeros : tensor<3xi32>) dimensions = [0]
      (%member: i32, %acc: i32) {
    %sum = arith.addi %member, %acc : i32
    linalg.yield %sum : i32
  }
  %sum_zeros_empty = tensor.empty() : tensor<3x2xi32>
  %sum_zeros = linalg.fill ins(%c0_i32 : i32) outs(%sum_zeros_empty : tensor<3x2xi32>) -> tensor<3x2xi32>
  %sums = linalg.generic {
      indexing_maps = [affine_map<(c, d, i) -> (i, c)>, affine_map<(c, d, i) -> (i, d)>, affine_map<(c, d, i) -> (c, d)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%members, %points : tensor<6x3xi32>, tensor<6x2xi8>) outs(%sum_zeros : tensor<3x2xi32>) {
  ^bb0(%member: i32, %point: i8, %acc: i32):
    %p = arith.extui %point : i8 to i32
    %term = arith.muli %member, %p : i32
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<3x2xi32>
  %moved_init = tensor.empty() : tensor<3x2xi8>
  %moved = linalg.generic {
      indexing_maps = [affine_map<(c, d) -> (c, d)>, affine_map<(c, d) -> (c)>, affine_map<(c, d) -> (c, d)>, affine_map<(c, d) -> (c, d)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%sums, %counts, %centres : tensor<3x2xi32>, tensor<3xi32>, tensor<3x2xi8>) outs(%moved_init : tensor<3x2xi8>) {
  ^bb0(%sum: i32, %count: i32, %old: i8, %out: i8):
    %divisor = arith.maxsi %count, %c1_i32 : i32
    %mean = arith.divsi %sum, %divisor : i32
    %narrow = arith.trunci %mean : i32 to i8
    %unused = arith.cmpi eq, %count, %c0_i32 : i32
    %centre = arith.select %unused, %old, %narrow : i8
    linalg.yield %centre : i8
  } -> tensor<3x2xi8>
  %first = tensor.extract %counts[%c0] : tensor<3xi32>
  %second = tensor.extract %counts[%c1] : tensor<3xi32>
  %third = tensor.extract %counts[%c2] : tensor<3xi32>
  %partial = arith.addi %first, %second : i32
  %total = arith.addi %partial, %third : i32
  %complete = arith.cmpi eq, %total, %c6_i32 : i32
  cf.assert %complete, "check failed"
  return %moved, %counts : tensor<3x2xi8>, tensor<3xi32>
}
