// Four query heads that share two key and value heads, with scores capped by tanh.
func.func @grouped_query_attention(%query: !torch.vtensor<[4,3,2],f32>, %key: !torch.vtensor<[2,5,2],f32>, %value: !torch.vtensor<[2,5,3],f32>) -> !torch.vtensor<[4,3,3],f32> {
  %none = torch.constant.none
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %true = torch.constant.bool true
  %int-1 = torch.constant.int -1
  %float8.000000e00 = torch.constant.float 8.000000e+00
  %int3 = torch.constant.int 3
  %int4 = torch.constant.int 4
  %int0 = torch.constant.int 0
  %int5 = torch.constant.int 5
  %int2 = torch.constant.int 2
  %int1 = torch.constant.int 1
  %unsqueeze = torch.aten.unsqueeze %key, %int1 : !torch.vtensor<[2,5,2],f32>, !torch.int -> !torch.vtensor<[2,1,5,2],f32>
  %list = torch.prim.ListConstruct %int2, %int2, %int5, %int2 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %broadcast_to = torch.aten.broadcast_to %unsqueeze, %list : !torch.vtensor<[2,1,5,2],f32>, !torch.list<int> -> !torch.vtensor<[2,2,5,2],f32>
  %list_2 = torch.prim.ListConstruct %int4, %int5, %int2 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %keys = torch.aten.view %broadcast_to, %list_2 : !torch.vtensor<[2,2,5,2],f32>, !torch.list<int> -> !torch.vtensor<[4,5,2],f32>
  %unsqueeze_2 = torch.aten.unsqueeze %value, %int1 : !torch.vtensor<[2,5,3],f32>, !torch.int -> !torch.vtensor<[2,1,5,3],f32>
  %list_3 = torch.prim.ListConstruct %int2, %int2, %int5, %int3 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %broadcast_to_2 = torch.aten.broadcast_to %unsqueeze_2, %list_3 : !torch.vtensor<[2,1,5,3],f32>, !torch.list<int> -> !torch.vtensor<[2,2,5,3],f32>
  %list_4 = torch.prim.ListConstruct %int4, %int5, %int3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %values = torch.aten.view %broadcast_to_2, %list_4 : !torch.vtensor<[2,2,5,3],f32>, !torch.list<int> -> !torch.vtensor<[4,5,3],f32>
  %list_5 = torch.prim.ListConstruct %int0, %int2, %int1 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %keys, %list_5 : !torch.vtensor<[4,5,2],f32>, !torch.list<int> -> !torch.vtensor<[4,2,5],f32>
  %scores = torch.aten.bmm %query, %permute : !torch.vtensor<[4,3,2],f32>, !torch.vtensor<[4,2,5],f32> -> !torch.vtensor<[4,3,5],f32>
  %div = torch.aten.div.Scalar %scores, %float8.000000e00 : !torch.vtensor<[4,3,5],f32>, !torch.float -> !torch.vtensor<[4,3,5],f32>
  %tanh = torch.aten.tanh %div : !torch.vtensor<[4,3,5],f32> -> !torch.vtensor<[4,3,5],f32>
  %capped = torch.aten.mul.Scalar %tanh, %float8.000000e00 : !torch.vtensor<[4,3,5],f32>, !torch.float -> !torch.vtensor<[4,3,5],f32>
  %max, %max_0 = torch.aten.max.dim %capped, %int-1, %true : !torch.vtensor<[4,3,5],f32>, !torch.int, !torch.bool -> !torch.vtensor<[4,3,1],f32>, !torch.vtensor<[4,3,1],si64>
  %sub = torch.aten.sub.Tensor %capped, %max, %float1.000000e00 : !torch.vtensor<[4,3,5],f32>, !torch.vtensor<[4,3,1],f32>, !torch.float -> !torch.vtensor<[4,3,5],f32>
  %exp = torch.aten.exp %sub : !torch.vtensor<[4,3,5],f32> -> !torch.vtensor<[4,3,5],f32>
  %list_6 = torch.prim.ListConstruct %int-1 : (!torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %exp, %list_6, %true, %none : !torch.vtensor<[4,3,5],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[4,3,1],f32>
  %weights = torch.aten.div.Tensor %exp, %sum : !torch.vtensor<[4,3,5],f32>, !torch.vtensor<[4,3,1],f32> -> !torch.vtensor<[4,3,5],f32>
  %bmm = torch.aten.bmm %weights, %values : !torch.vtensor<[4,3,5],f32>, !torch.vtensor<[4,5,3],f32> -> !torch.vtensor<[4,3,3],f32>
  return %bmm : !torch.vtensor<[4,3,3],f32>
}
