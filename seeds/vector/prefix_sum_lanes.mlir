// Inclusive and exclusive prefix sums of eight lanes, in three shift-and-add steps.
func.func @prefix_sum_lanes(%x: vector<8xi32>) -> (vector<8xi32>, vector<8xi32>) {
  %zeros = arith.constant dense<0> : vector<8xi32>
  %by_one = vector.shuffle %zeros, %x [0, 8, 9, 10, 11, 12, 13, 14] : vector<8xi32>, vector<8xi32>
  %pairs = arith.addi %x, %by_one : vector<8xi32>
  %by_two = vector.shuffle %zeros, %pairs [0, 1, 8, 9, 10, 11, 12, 13] : vector<8xi32>, vector<8xi32>
  %quads = arith.addi %pairs, %by_two : vector<8xi32>
  %by_four = vector.shuffle %zeros, %quads [0, 1, 2, 3, 8, 9, 10, 11] : vector<8xi32>, vector<8xi32>
  %inclusive = arith.addi %quads, %by_four : vector<8xi32>
  %exclusive = arith.subi %inclusive, %x : vector<8xi32>
  %last = vector.extract %inclusive[7] : i32 from vector<8xi32>
  %total = vector.reduction <add>, %x : vector<8xi32> into i32
  %same = arith.cmpi eq, %last, %total : i32
  cf.assert %same, "check failed"
  return %inclusive, %exclusive : vector<8xi32>, vector<8xi32>
}
