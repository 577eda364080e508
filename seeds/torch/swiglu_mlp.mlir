// A SwiGLU feed-forward layer whose gate and value come from one fused projection.
func.func @swiglu_mlp(%x: !torch.vtensor<[3,4],f32>, %w_in: !torch.vtensor<[8,4],f32>, %w_down: !torch.vtensor<[5,4],f32>) -> !torch.vtensor<[3,5],f32> {
  %int9223372036854775807 = torch.constant.int 9223372036854775807
  %int4 = torch.constant.int 4
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %list = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %w_in, %list : !torch.vtensor<[8,4],f32>, !torch.list<int> -> !torch.vtensor<[4,8],f32>
  %fused = torch.aten.mm %x, %permute : !torch.vtensor<[3,4],f32>, !torch.vtensor<[4,8],f32> -> !torch.vtensor<[3,8],f32>
  %gate = torch.aten.slice.Tensor %fused, %int1, %int0, %int4, %int1 : !torch.vtensor<[3,8],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,4],f32>
  %value = torch.aten.slice.Tensor %fused, %int1, %int4, %int9223372036854775807, %int1 : !torch.vtensor<[3,8],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,4],f32>
  %sigmoid = torch.aten.sigmoid %gate : !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %mul = torch.aten.mul.Tensor %gate, %sigmoid : !torch.vtensor<[3,4],f32>, !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %hidden = torch.aten.mul.Tensor %mul, %value : !torch.vtensor<[3,4],f32>, !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %list_2 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute_2 = torch.aten.permute %w_down, %list_2 : !torch.vtensor<[5,4],f32>, !torch.list<int> -> !torch.vtensor<[4,5],f32>
  %mm = torch.aten.mm %hidden, %permute_2 : !torch.vtensor<[3,4],f32>, !torch.vtensor<[4,5],f32> -> !torch.vtensor<[3,5],f32>
  return %mm : !torch.vtensor<[3,5],f32>
}
