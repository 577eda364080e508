// A ResNet basic block: two padded 3x3 convolutions around a skip connection.
func.func @residual_conv_block(%x: !torch.vtensor<[1,2,4,5],f32>, %first: !torch.vtensor<[2,2,3,3],f32>, %second: !torch.vtensor<[2,2,3,3],f32>, %bias: !torch.vtensor<[2],f32>) -> !torch.vtensor<[1,2,4,5],f32> {
  %none = torch.constant.none
  %int0 = torch.constant.int 0
  %false = torch.constant.bool false
  %int1 = torch.constant.int 1
  %list = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_2 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_3 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_4 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %convolution = torch.aten.convolution %x, %first, %bias, %list, %list_2, %list_3, %false, %list_4, %int1 : !torch.vtensor<[1,2,4,5],f32>, !torch.vtensor<[2,2,3,3],f32>, !torch.vtensor<[2],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int -> !torch.vtensor<[1,2,4,5],f32>
  %hidden = torch.aten.relu %convolution : !torch.vtensor<[1,2,4,5],f32> -> !torch.vtensor<[1,2,4,5],f32>
  %list_5 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_6 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_7 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_8 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %branch = torch.aten.convolution %hidden, %second, %none, %list_5, %list_6, %list_7, %false, %list_8, %int1 : !torch.vtensor<[1,2,4,5],f32>, !torch.vtensor<[2,2,3,3],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int -> !torch.vtensor<[1,2,4,5],f32>
  %add = torch.aten.add.Tensor %branch, %x, %int1 : !torch.vtensor<[1,2,4,5],f32>, !torch.vtensor<[1,2,4,5],f32>, !torch.int -> !torch.vtensor<[1,2,4,5],f32>
  %relu = torch.aten.relu %add : !torch.vtensor<[1,2,4,5],f32> -> !torch.vtensor<[1,2,4,5],f32>
  return %relu : !torch.vtensor<[1,2,4,5],f32>
}
