// The largest sum of a non-empty run of a sequence of any length (Kadane's algorithm).
func.func @max_subarray(%values: tensor<?xi16>) -> i64 {
  %c0 = arith.constant 0 : index
  %cm32768_i64 = arith.constant -32768 : i64
  %c0_i64 = arith.constant 0 : i64
  %c1 = arith.constant 1 : index
  %length = tensor.dim %values, %c0 : tensor<?xi16>
  %best, %last = scf.for %i = %c0 to %length step %c1 iter_args(%record = %cm32768_i64, %run = %c0_i64) -> (i64, i64) {
    %value = tensor.extract %values[%i] : tensor<?xi16>
    %wide = arith.extsi %value : i16 to i64
    %kept = arith.maxsi %run, %c0_i64 : i64
    %extended = arith.addi %kept, %wide : i64
    %better = arith.cmpi sgt, %extended, %record : i64
    %next_record = arith.select %better, %extended, %record : i64
    scf.yield %next_record, %extended : i64, i64
  }
  return %best : i64
}
