// The gap between two signed minute counts on a 60-minute dial, and the whole hours between.
func.func @clock_difference(%times: !torch.vtensor<[2],si8>) -> (!torch.vtensor<[1],si32>, !torch.vtensor<[1],si32>) {
  %literal = torch.vtensor.literal(dense<60> : tensor<si64>) : !torch.vtensor<[],si64>
  %str = torch.constant.str "floor"
  %int60 = torch.constant.int 60
  %int9223372036854775807 = torch.constant.int 9223372036854775807
  %int3 = torch.constant.int 3
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %none = torch.constant.none
  %wide = torch.aten.to.dtype %times, %int3, %false, %false, %none : !torch.vtensor<[2],si8>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[2],si32>
  %slice = torch.aten.slice.Tensor %wide, %int0, %int1, %int9223372036854775807, %int1 : !torch.vtensor<[2],si32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1],si32>
  %slice_2 = torch.aten.slice.Tensor %wide, %int0, %int0, %int1, %int1 : !torch.vtensor<[2],si32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1],si32>
  %gap = torch.aten.sub.Tensor %slice, %slice_2, %int1 : !torch.vtensor<[1],si32>, !torch.vtensor<[1],si32>, !torch.int -> !torch.vtensor<[1],si32>
  %forward = torch.aten.remainder.Scalar %gap, %int60 : !torch.vtensor<[1],si32>, !torch.int -> !torch.vtensor<[1],si32>
  %sub = torch.aten.sub.Tensor %literal, %forward, %int1 : !torch.vtensor<[],si64>, !torch.vtensor<[1],si32>, !torch.int -> !torch.vtensor<[1],si32>
  %shortest = torch.aten.minimum %forward, %sub : !torch.vtensor<[1],si32>, !torch.vtensor<[1],si32> -> !torch.vtensor<[1],si32>
  %abs = torch.aten.abs %gap : !torch.vtensor<[1],si32> -> !torch.vtensor<[1],si32>
  %hours = torch.aten.div.Tensor_mode %abs, %literal, %str : !torch.vtensor<[1],si32>, !torch.vtensor<[],si64>, !torch.str -> !torch.vtensor<[1],si32>
  return %shortest, %hours : !torch.vtensor<[1],si32>, !torch.vtensor<[1],si32>
}
