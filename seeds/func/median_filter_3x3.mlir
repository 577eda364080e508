// The median of a 3x3 window of unsigned bytes, the range of the window, and whether its centre
// is an outlier.
func.func private @order(%a: i32, %b: i32) -> (i32, i32) {
  %swap = arith.cmpi sgt, %a, %b : i32
  %low = arith.select %swap, %b, %a : i32
  %high = arith.select %swap, %a, %b : i32
  return %low, %high : i32, i32
}

func.func @median_filter_3x3(%window: tensor<3x3xi8>) -> (i32, i32, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c2_i32 = arith.constant 2 : i32
  %byte00 = tensor.extract %window[%c0, %c0] : tensor<3x3xi8>
  %p00 = arith.extui %byte00 : i8 to i32
  %byte01 = tensor.extract %window[%c0, %c1] : tensor<3x3xi8>
  %p01 = arith.extui %byte01 : i8 to i32
  %byte02 = tensor.extract %window[%c0, %c2] : tensor<3x3xi8>
  %p02 = arith.extui %byte02 : i8 to i32
  %byte10 = tensor.extract %window[%c1, %c0] : tensor<3x3xi8>
  %p10 = arith.extui %byte10 : i8 to i32
  %byte11 = tensor.extract %window[%c1, %c1] : tensor<3x3xi8>
  %p11 = arith.extui %byte11 : i8 to i32
  %byte12 = tensor.extract %window[%c1, %c2] : tensor<3x3xi8>
  %p12 = arith.extui %byte12 : i8 to i32
  %byte20 = tensor.extract %window[%c2, %c0] : tensor<3x3xi8>
  %p20 = arith.extui %byte20 : i8 to i32
  %byte21 = tensor.extract %window[%c2, %c1] : tensor<3x3xi8>
  %p21 = arith.extui %byte21 : i8 to i32
  %byte22 = tensor.extract %window[%c2, %c2] : tensor<3x3xi8>
  %p22 = arith.extui %byte22 : i8 to i32
  %small0, %large0 = call @order(%p00, %p01) : (i32, i32) -> (i32, i32)
  %rest0, %high0 = call @order(%large0, %p02) : (i32, i32) -> (i32, i32)
  %low0, %middle0 = call @order(%small0, %rest0) : (i32, i32) -> (i32, i32)
  %small1, %large1 = call @order(%p10, %p11) : (i32, i32) -> (i32, i32)
  %rest1, %high1 = call @order(%large1, %p12) : (i32, i32) -> (i32, i32)
  %low1, %middle1 = call @order(%small1, %rest1) : (i32, i32) -> (i32, i32)
  %small2, %large2 = call @order(%p20, %p21) : (i32, i32) -> (i32, i32)
  %rest2, %high2 = call @order(%large2, %p22) : (i32, i32) -> (i32, i32)
  %low2, %middle2 = call @order(%small2, %rest2) : (i32, i32) -> (i32, i32)
  %lows = arith.maxsi %low0, %low1 : i32
  %best_low = arith.maxsi %lows, %low2 : i32
  %highs = arith.minui %high0, %high1 : i32
  %worst_high = arith.minui %highs, %high2 : i32
  %below, %above = call @order(%middle0, %middle1) : (i32, i32) -> (i32, i32)
  %capped = arith.minsi %above, %middle2 : i32
  %mid = arith.maxsi %below, %capped : i32
  %under, %over = call @order(%best_low, %worst_high) : (i32, i32) -> (i32, i32)
  %limited = arith.minsi %over, %mid : i32
  %median = arith.maxui %under, %limited : i32
  %least_pair = arith.minsi %low0, %low1 : i32
  %least = arith.minsi %least_pair, %low2 : i32
  %most_pair = arith.maxsi %high0, %high1 : i32
  %most = arith.maxsi %most_pair, %high2 : i32
  %range = arith.subi %most, %least : i32
  %delta = arith.subi %p11, %median : i32
  %deviation = math.absi %delta : i32
  %allowed = arith.divsi %range, %c2_i32 : i32
  %outlier = arith.cmpi sgt, %deviation, %allowed : i32
  return %median, %range, %outlier : i32, i32, i1
}
