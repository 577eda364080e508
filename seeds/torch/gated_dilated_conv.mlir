// A WaveNet layer: a causal dilated convolution with a tanh and sigmoid gate.
func.func @gated_dilated_conv(%x: !torch.vtensor<[1,2,6],f32>, %filters: !torch.vtensor<[4,2,2],f32>) -> !torch.vtensor<[1,2,6],f32> {
  %int9223372036854775807 = torch.constant.int 9223372036854775807
  %false = torch.constant.bool false
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %int2 = torch.constant.int 2
  %int0 = torch.constant.int 0
  %list = torch.prim.ListConstruct %int2, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %padded = torch.aten.constant_pad_nd %x, %list, %float0.000000e00 : !torch.vtensor<[1,2,6],f32>, !torch.list<int>, !torch.float -> !torch.vtensor<[1,2,8],f32>
  %list_2 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %list_3 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %list_4 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %list_5 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %both = torch.aten.convolution %padded, %filters, %none, %list_2, %list_3, %list_4, %false, %list_5, %int1 : !torch.vtensor<[1,2,8],f32>, !torch.vtensor<[4,2,2],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int -> !torch.vtensor<[1,4,6],f32>
  %slice = torch.aten.slice.Tensor %both, %int1, %int0, %int2, %int1 : !torch.vtensor<[1,4,6],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1,2,6],f32>
  %tanh = torch.aten.tanh %slice : !torch.vtensor<[1,2,6],f32> -> !torch.vtensor<[1,2,6],f32>
  %slice_2 = torch.aten.slice.Tensor %both, %int1, %int2, %int9223372036854775807, %int1 : !torch.vtensor<[1,4,6],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1,2,6],f32>
  %sigmoid = torch.aten.sigmoid %slice_2 : !torch.vtensor<[1,2,6],f32> -> !torch.vtensor<[1,2,6],f32>
  %gated = torch.aten.mul.Tensor %tanh, %sigmoid : !torch.vtensor<[1,2,6],f32>, !torch.vtensor<[1,2,6],f32> -> !torch.vtensor<[1,2,6],f32>
  %add = torch.aten.add.Tensor %x, %gated, %int1 : !torch.vtensor<[1,2,6],f32>, !torch.vtensor<[1,2,6],f32>, !torch.int -> !torch.vtensor<[1,2,6],f32>
  return %add : !torch.vtensor<[1,2,6],f32>
}
