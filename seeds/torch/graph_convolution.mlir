// A graph convolution over the symmetrised, degree-normalised graph of positive edges.
func.func @graph_convolution(%edges: !torch.vtensor<[5,5],f32>, %features: !torch.vtensor<[5,3],f32>, %weight: !torch.vtensor<[3,4],f32>) -> !torch.vtensor<[5,4],f32> {
  %false = torch.constant.bool false
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %true = torch.constant.bool true
  %int1 = torch.constant.int 1
  %int6 = torch.constant.int 6
  %none = torch.constant.none
  %int0 = torch.constant.int 0
  %gt = torch.aten.gt.Scalar %edges, %int0 : !torch.vtensor<[5,5],f32>, !torch.int -> !torch.vtensor<[5,5],i1>
  %directed = torch.aten.to.dtype %gt, %int6, %false, %false, %none : !torch.vtensor<[5,5],i1>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[5,5],f32>
  %list = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %directed, %list : !torch.vtensor<[5,5],f32>, !torch.list<int> -> !torch.vtensor<[5,5],f32>
  %adjacency = torch.aten.maximum %directed, %permute : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %list_2 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %adjacency, %list_2, %true, %none : !torch.vtensor<[5,5],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[5,1],f32>
  %add = torch.aten.add.Scalar %sum, %float1.000000e00, %int1 : !torch.vtensor<[5,1],f32>, !torch.float, !torch.int -> !torch.vtensor<[5,1],f32>
  %scale = torch.aten.rsqrt %add : !torch.vtensor<[5,1],f32> -> !torch.vtensor<[5,1],f32>
  %mm = torch.aten.mm %features, %weight : !torch.vtensor<[5,3],f32>, !torch.vtensor<[3,4],f32> -> !torch.vtensor<[5,4],f32>
  %messages = torch.aten.mul.Tensor %mm, %scale : !torch.vtensor<[5,4],f32>, !torch.vtensor<[5,1],f32> -> !torch.vtensor<[5,4],f32>
  %mm_2 = torch.aten.mm %adjacency, %messages : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,4],f32> -> !torch.vtensor<[5,4],f32>
  %add_2 = torch.aten.add.Tensor %mm_2, %messages, %int1 : !torch.vtensor<[5,4],f32>, !torch.vtensor<[5,4],f32>, !torch.int -> !torch.vtensor<[5,4],f32>
  %mul = torch.aten.mul.Tensor %add_2, %scale : !torch.vtensor<[5,4],f32>, !torch.vtensor<[5,1],f32> -> !torch.vtensor<[5,4],f32>
  %relu = torch.aten.relu %mul : !torch.vtensor<[5,4],f32> -> !torch.vtensor<[5,4],f32>
  return %relu : !torch.vtensor<[5,4],f32>
}
