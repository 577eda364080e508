// Kernelised attention with the feature map relu(x) + 1.
func.func @linear_attention(%query: !torch.vtensor<[5,4],f32>, %key: !torch.vtensor<[5,4],f32>, %value: !torch.vtensor<[5,3],f32>) -> !torch.vtensor<[5,3],f32> {
  %none = torch.constant.none
  %true = torch.constant.bool true
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %relu = torch.aten.relu %query : !torch.vtensor<[5,4],f32> -> !torch.vtensor<[5,4],f32>
  %query_features = torch.aten.add.Scalar %relu, %float1.000000e00, %int1 : !torch.vtensor<[5,4],f32>, !torch.float, !torch.int -> !torch.vtensor<[5,4],f32>
  %relu_2 = torch.aten.relu %key : !torch.vtensor<[5,4],f32> -> !torch.vtensor<[5,4],f32>
  %key_features = torch.aten.add.Scalar %relu_2, %float1.000000e00, %int1 : !torch.vtensor<[5,4],f32>, !torch.float, !torch.int -> !torch.vtensor<[5,4],f32>
  %list = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %key_features, %list : !torch.vtensor<[5,4],f32>, !torch.list<int> -> !torch.vtensor<[4,5],f32>
  %memory = torch.aten.mm %permute, %value : !torch.vtensor<[4,5],f32>, !torch.vtensor<[5,3],f32> -> !torch.vtensor<[4,3],f32>
  %list_2 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %mass = torch.aten.sum.dim_IntList %key_features, %list_2, %true, %none : !torch.vtensor<[5,4],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,4],f32>
  %mul = torch.aten.mul.Tensor %query_features, %mass : !torch.vtensor<[5,4],f32>, !torch.vtensor<[1,4],f32> -> !torch.vtensor<[5,4],f32>
  %list_3 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %normaliser = torch.aten.sum.dim_IntList %mul, %list_3, %true, %none : !torch.vtensor<[5,4],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[5,1],f32>
  %mm = torch.aten.mm %query_features, %memory : !torch.vtensor<[5,4],f32>, !torch.vtensor<[4,3],f32> -> !torch.vtensor<[5,3],f32>
  %div = torch.aten.div.Tensor %mm, %normaliser : !torch.vtensor<[5,3],f32>, !torch.vtensor<[5,1],f32> -> !torch.vtensor<[5,3],f32>
  return %div : !torch.vtensor<[5,3],f32>
}
