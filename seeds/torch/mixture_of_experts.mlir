// Routes each token to the likelier of two linear experts, weighted by its probability.
func.func @mixture_of_experts(%x: !torch.vtensor<[4,3],f32>, %w_router: !torch.vtensor<[3,2],f32>, %experts: !torch.vtensor<[2,3,5],f32>) -> !torch.vtensor<[4,5],f32> {
  %int2 = torch.constant.int 2
  %none = torch.constant.none
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %true = torch.constant.bool true
  %int9223372036854775807 = torch.constant.int 9223372036854775807
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %int-1 = torch.constant.int -1
  %mm = torch.aten.mm %x, %w_router : !torch.vtensor<[4,3],f32>, !torch.vtensor<[3,2],f32> -> !torch.vtensor<[4,2],f32>
  %max, %max_0 = torch.aten.max.dim %mm, %int-1, %true : !torch.vtensor<[4,2],f32>, !torch.int, !torch.bool -> !torch.vtensor<[4,1],f32>, !torch.vtensor<[4,1],si64>
  %sub = torch.aten.sub.Tensor %mm, %max, %float1.000000e00 : !torch.vtensor<[4,2],f32>, !torch.vtensor<[4,1],f32>, !torch.float -> !torch.vtensor<[4,2],f32>
  %exp = torch.aten.exp %sub : !torch.vtensor<[4,2],f32> -> !torch.vtensor<[4,2],f32>
  %list = torch.prim.ListConstruct %int-1 : (!torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %exp, %list, %true, %none : !torch.vtensor<[4,2],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[4,1],f32>
  %gates = torch.aten.div.Tensor %exp, %sum : !torch.vtensor<[4,2],f32>, !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,2],f32>
  %first_gate = torch.aten.slice.Tensor %gates, %int1, %int0, %int1, %int1 : !torch.vtensor<[4,2],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[4,1],f32>
  %second_gate = torch.aten.slice.Tensor %gates, %int1, %int1, %int9223372036854775807, %int1 : !torch.vtensor<[4,2],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[4,1],f32>
  %slice = torch.aten.slice.Tensor %experts, %int0, %int0, %int1, %int1 : !torch.vtensor<[2,3,5],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1,3,5],f32>
  %squeeze = torch.aten.squeeze.dim %slice, %int0 : !torch.vtensor<[1,3,5],f32>, !torch.int -> !torch.vtensor<[3,5],f32>
  %mm_2 = torch.aten.mm %x, %squeeze : !torch.vtensor<[4,3],f32>, !torch.vtensor<[3,5],f32> -> !torch.vtensor<[4,5],f32>
  %first = torch.aten.mul.Tensor %mm_2, %first_gate : !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,5],f32>
  %slice_2 = torch.aten.slice.Tensor %experts, %int0, %int1, %int2, %int1 : !torch.vtensor<[2,3,5],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1,3,5],f32>
  %squeeze_2 = torch.aten.squeeze.dim %slice_2, %int0 : !torch.vtensor<[1,3,5],f32>, !torch.int -> !torch.vtensor<[3,5],f32>
  %mm_3 = torch.aten.mm %x, %squeeze_2 : !torch.vtensor<[4,3],f32>, !torch.vtensor<[3,5],f32> -> !torch.vtensor<[4,5],f32>
  %second = torch.aten.mul.Tensor %mm_3, %second_gate : !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,5],f32>
  %ge = torch.aten.ge.Tensor %first_gate, %second_gate : !torch.vtensor<[4,1],f32>, !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,1],i1>
  %where = torch.aten.where.self %ge, %first, %second : !torch.vtensor<[4,1],i1>, !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,5],f32> -> !torch.vtensor<[4,5],f32>
  return %where : !torch.vtensor<[4,5],f32>
}
