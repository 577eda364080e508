// Self-attention in which a token sees only itself and earlier tokens.
func.func @causal_self_attention(%x: !torch.vtensor<[4,6],f32>, %wq: !torch.vtensor<[6,4],f32>, %wk: !torch.vtensor<[6,4],f32>, %wv: !torch.vtensor<[6,4],f32>) -> !torch.vtensor<[4,4],f32> {
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %true = torch.constant.bool true
  %literal = torch.vtensor.literal(dense<0xFF800000> : tensor<f32>) : !torch.vtensor<[],f32>
  %int-1 = torch.constant.int -1
  %false = torch.constant.bool false
  %none = torch.constant.none
  %int4 = torch.constant.int 4
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %query = torch.aten.mm %x, %wq : !torch.vtensor<[4,6],f32>, !torch.vtensor<[6,4],f32> -> !torch.vtensor<[4,4],f32>
  %key = torch.aten.mm %x, %wk : !torch.vtensor<[4,6],f32>, !torch.vtensor<[6,4],f32> -> !torch.vtensor<[4,4],f32>
  %value = torch.aten.mm %x, %wv : !torch.vtensor<[4,6],f32>, !torch.vtensor<[6,4],f32> -> !torch.vtensor<[4,4],f32>
  %list = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %key, %list : !torch.vtensor<[4,4],f32>, !torch.list<int> -> !torch.vtensor<[4,4],f32>
  %mm = torch.aten.mm %query, %permute : !torch.vtensor<[4,4],f32>, !torch.vtensor<[4,4],f32> -> !torch.vtensor<[4,4],f32>
  %scores = torch.aten.mul.Scalar %mm, %float5.000000e-01 : !torch.vtensor<[4,4],f32>, !torch.float -> !torch.vtensor<[4,4],f32>
  %cpu = torch.constant.device "cpu"
  %position = torch.aten.arange.start_step %int0, %int4, %int1, %none, %int0, %cpu, %false : !torch.int, !torch.int, !torch.int, !torch.none, !torch.int, !torch.Device, !torch.bool -> !torch.vtensor<[4],si64>
  %unsqueeze = torch.aten.unsqueeze %position, %int0 : !torch.vtensor<[4],si64>, !torch.int -> !torch.vtensor<[1,4],si64>
  %unsqueeze_2 = torch.aten.unsqueeze %position, %int1 : !torch.vtensor<[4],si64>, !torch.int -> !torch.vtensor<[4,1],si64>
  %future = torch.aten.gt.Tensor %unsqueeze, %unsqueeze_2 : !torch.vtensor<[1,4],si64>, !torch.vtensor<[4,1],si64> -> !torch.vtensor<[4,4],i1>
  %masked = torch.aten.where.self %future, %literal, %scores : !torch.vtensor<[4,4],i1>, !torch.vtensor<[],f32>, !torch.vtensor<[4,4],f32> -> !torch.vtensor<[4,4],f32>
  %max, %max_0 = torch.aten.max.dim %masked, %int-1, %true : !torch.vtensor<[4,4],f32>, !torch.int, !torch.bool -> !torch.vtensor<[4,1],f32>, !torch.vtensor<[4,1],si64>
  %sub = torch.aten.sub.Tensor %masked, %max, %float1.000000e00 : !torch.vtensor<[4,4],f32>, !torch.vtensor<[4,1],f32>, !torch.float -> !torch.vtensor<[4,4],f32>
  %exp = torch.aten.exp %sub : !torch.vtensor<[4,4],f32> -> !torch.vtensor<[4,4],f32>
  %list_2 = torch.prim.ListConstruct %int-1 : (!torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %exp, %list_2, %true, %none : !torch.vtensor<[4,4],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[4,1],f32>
  %weights = torch.aten.div.Tensor %exp, %sum : !torch.vtensor<[4,4],f32>, !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,4],f32>
  %mm_2 = torch.aten.mm %weights, %value : !torch.vtensor<[4,4],f32>, !torch.vtensor<[4,4],f32> -> !torch.vtensor<[4,4],f32>
  return %mm_2 : !torch.vtensor<[4,4],f32>
}
