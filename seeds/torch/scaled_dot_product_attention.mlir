// Single-head attention of four queries over five keys.
func.func @scaled_dot_product_attention(%query: !torch.vtensor<[4,6],f32>, %key: !torch.vtensor<[5,6],f32>, %value: !torch.vtensor<[5,3],f32>) -> !torch.vtensor<[4,3],f32> {
  %none = torch.constant.none
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %true = torch.constant.bool true
  %int-1 = torch.constant.int -1
  %float2.449490e00 = torch.constant.float 2.4494897427831779
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %list = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %key, %list : !torch.vtensor<[5,6],f32>, !torch.list<int> -> !torch.vtensor<[6,5],f32>
  %scores = torch.aten.mm %query, %permute : !torch.vtensor<[4,6],f32>, !torch.vtensor<[6,5],f32> -> !torch.vtensor<[4,5],f32>
  %scaled = torch.aten.div.Scalar %scores, %float2.449490e00 : !torch.vtensor<[4,5],f32>, !torch.float -> !torch.vtensor<[4,5],f32>
  %max, %max_0 = torch.aten.max.dim %scaled, %int-1, %true : !torch.vtensor<[4,5],f32>, !torch.int, !torch.bool -> !torch.vtensor<[4,1],f32>, !torch.vtensor<[4,1],si64>
  %sub = torch.aten.sub.Tensor %scaled, %max, %float1.000000e00 : !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,1],f32>, !torch.float -> !torch.vtensor<[4,5],f32>
  %exp = torch.aten.exp %sub : !torch.vtensor<[4,5],f32> -> !torch.vtensor<[4,5],f32>
  %list_2 = torch.prim.ListConstruct %int-1 : (!torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %exp, %list_2, %true, %none : !torch.vtensor<[4,5],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[4,1],f32>
  %weights = torch.aten.div.Tensor %exp, %sum : !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,5],f32>
  %mm = torch.aten.mm %weights, %value : !torch.vtensor<[4,5],f32>, !torch.vtensor<[5,3],f32> -> !torch.vtensor<[4,3],f32>
  return %mm : !torch.vtensor<[4,3],f32>
}
