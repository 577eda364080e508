// One step of an LSTM.
func.func @lstm_cell(%x: !torch.vtensor<[2,3],f32>, %hidden: !torch.vtensor<[2,2],f32>, %cell: !torch.vtensor<[2,2],f32>, %w_input: !torch.vtensor<[8,3],f32>, %w_hidden: !torch.vtensor<[8,2],f32>, %bias: !torch.vtensor<[8],f32>) -> (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>) {
  %int8 = torch.constant.int 8
  %int6 = torch.constant.int 6
  %int4 = torch.constant.int 4
  %int2 = torch.constant.int 2
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %list = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %w_input, %list : !torch.vtensor<[8,3],f32>, !torch.list<int> -> !torch.vtensor<[3,8],f32>
  %mm = torch.aten.mm %x, %permute : !torch.vtensor<[2,3],f32>, !torch.vtensor<[3,8],f32> -> !torch.vtensor<[2,8],f32>
  %mul = torch.aten.mul.Scalar %mm, %int1 : !torch.vtensor<[2,8],f32>, !torch.int -> !torch.vtensor<[2,8],f32>
  %mul_2 = torch.aten.mul.Scalar %bias, %int1 : !torch.vtensor<[8],f32>, !torch.int -> !torch.vtensor<[8],f32>
  %add = torch.aten.add.Tensor %mul, %mul_2, %int1 : !torch.vtensor<[2,8],f32>, !torch.vtensor<[8],f32>, !torch.int -> !torch.vtensor<[2,8],f32>
  %list_2 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute_2 = torch.aten.permute %w_hidden, %list_2 : !torch.vtensor<[8,2],f32>, !torch.list<int> -> !torch.vtensor<[2,8],f32>
  %mm_2 = torch.aten.mm %hidden, %permute_2 : !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,8],f32> -> !torch.vtensor<[2,8],f32>
  %gates = torch.aten.add.Tensor %add, %mm_2, %int1 : !torch.vtensor<[2,8],f32>, !torch.vtensor<[2,8],f32>, !torch.int -> !torch.vtensor<[2,8],f32>
  %slice = torch.aten.slice.Tensor %gates, %int1, %int0, %int2, %int1 : !torch.vtensor<[2,8],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,2],f32>
  %admit = torch.aten.sigmoid %slice : !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2,2],f32>
  %slice_2 = torch.aten.slice.Tensor %gates, %int1, %int2, %int4, %int1 : !torch.vtensor<[2,8],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,2],f32>
  %forget = torch.aten.sigmoid %slice_2 : !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2,2],f32>
  %slice_3 = torch.aten.slice.Tensor %gates, %int1, %int4, %int6, %int1 : !torch.vtensor<[2,8],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,2],f32>
  %candidate = torch.aten.tanh %slice_3 : !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2,2],f32>
  %slice_4 = torch.aten.slice.Tensor %gates, %int1, %int6, %int8, %int1 : !torch.vtensor<[2,8],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,2],f32>
  %emit = torch.aten.sigmoid %slice_4 : !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2,2],f32>
  %mul_3 = torch.aten.mul.Tensor %forget, %cell : !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2,2],f32>
  %mul_4 = torch.aten.mul.Tensor %admit, %candidate : !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2,2],f32>
  %new_cell = torch.aten.add.Tensor %mul_3, %mul_4, %int1 : !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>, !torch.int -> !torch.vtensor<[2,2],f32>
  %tanh = torch.aten.tanh %new_cell : !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2,2],f32>
  %new_hidden = torch.aten.mul.Tensor %emit, %tanh : !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2,2],f32>
  return %new_hidden, %new_cell : !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>
}
