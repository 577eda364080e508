// Attention over a symmetric window of five tokens, with a linear penalty on distance.
func.func @sliding_window_alibi(%query: !torch.vtensor<[6,4],f32>, %key: !torch.vtensor<[6,4],f32>, %value: !torch.vtensor<[6,3],f32>) -> !torch.vtensor<[6,3],f32> {
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %true = torch.constant.bool true
  %literal = torch.vtensor.literal(dense<0xFF800000> : tensor<f32>) : !torch.vtensor<[],f32>
  %int-1 = torch.constant.int -1
  %int2 = torch.constant.int 2
  %float2.500000e-01 = torch.constant.float 2.500000e-01
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %int6 = torch.constant.int 6
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %position = torch.aten.arange.start_step %int0, %int6, %int1, %none, %int0, %cpu, %false : !torch.int, !torch.int, !torch.int, !torch.none, !torch.int, !torch.Device, !torch.bool -> !torch.vtensor<[6],si64>
  %unsqueeze = torch.aten.unsqueeze %position, %int1 : !torch.vtensor<[6],si64>, !torch.int -> !torch.vtensor<[6,1],si64>
  %unsqueeze_2 = torch.aten.unsqueeze %position, %int0 : !torch.vtensor<[6],si64>, !torch.int -> !torch.vtensor<[1,6],si64>
  %sub = torch.aten.sub.Tensor %unsqueeze, %unsqueeze_2, %int1 : !torch.vtensor<[6,1],si64>, !torch.vtensor<[1,6],si64>, !torch.int -> !torch.vtensor<[6,6],si64>
  %distance = torch.aten.abs %sub : !torch.vtensor<[6,6],si64> -> !torch.vtensor<[6,6],si64>
  %list = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %key, %list : !torch.vtensor<[6,4],f32>, !torch.list<int> -> !torch.vtensor<[4,6],f32>
  %scores = torch.aten.mm %query, %permute : !torch.vtensor<[6,4],f32>, !torch.vtensor<[4,6],f32> -> !torch.vtensor<[6,6],f32>
  %mul = torch.aten.mul.Scalar %distance, %float2.500000e-01 : !torch.vtensor<[6,6],si64>, !torch.float -> !torch.vtensor<[6,6],f32>
  %biased = torch.aten.sub.Tensor %scores, %mul, %int1 : !torch.vtensor<[6,6],f32>, !torch.vtensor<[6,6],f32>, !torch.int -> !torch.vtensor<[6,6],f32>
  %le = torch.aten.le.Scalar %distance, %int2 : !torch.vtensor<[6,6],si64>, !torch.int -> !torch.vtensor<[6,6],i1>
  %masked = torch.aten.where.self %le, %biased, %literal : !torch.vtensor<[6,6],i1>, !torch.vtensor<[6,6],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[6,6],f32>
  %max, %max_0 = torch.aten.max.dim %masked, %int-1, %true : !torch.vtensor<[6,6],f32>, !torch.int, !torch.bool -> !torch.vtensor<[6,1],f32>, !torch.vtensor<[6,1],si64>
  %sub_2 = torch.aten.sub.Tensor %masked, %max, %float1.000000e00 : !torch.vtensor<[6,6],f32>, !torch.vtensor<[6,1],f32>, !torch.float -> !torch.vtensor<[6,6],f32>
  %exp = torch.aten.exp %sub_2 : !torch.vtensor<[6,6],f32> -> !torch.vtensor<[6,6],f32>
  %list_2 = torch.prim.ListConstruct %int-1 : (!torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %exp, %list_2, %true, %none : !torch.vtensor<[6,6],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[6,1],f32>
  %weights = torch.aten.div.Tensor %exp, %sum : !torch.vtensor<[6,6],f32>, !torch.vtensor<[6,1],f32> -> !torch.vtensor<[6,6],f32>
  %mm = torch.aten.mm %weights, %value : !torch.vtensor<[6,6],f32>, !torch.vtensor<[6,3],f32> -> !torch.vtensor<[6,3],f32>
  return %mm : !torch.vtensor<[6,3],f32>
}
