// A two-layer perceptron with GELU and a skip connection.
func.func @gelu_mlp(%x: !torch.vtensor<[3,4],f32>, %w_up: !torch.vtensor<[8,4],f32>, %b_up: !torch.vtensor<[8],f32>, %w_down: !torch.vtensor<[4,8],f32>, %b_down: !torch.vtensor<[4],f32>) -> !torch.vtensor<[3,4],f32> {
  %str = torch.constant.str "none"
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %list = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %w_up, %list : !torch.vtensor<[8,4],f32>, !torch.list<int> -> !torch.vtensor<[4,8],f32>
  %mm = torch.aten.mm %x, %permute : !torch.vtensor<[3,4],f32>, !torch.vtensor<[4,8],f32> -> !torch.vtensor<[3,8],f32>
  %mul = torch.aten.mul.Scalar %mm, %int1 : !torch.vtensor<[3,8],f32>, !torch.int -> !torch.vtensor<[3,8],f32>
  %mul_2 = torch.aten.mul.Scalar %b_up, %int1 : !torch.vtensor<[8],f32>, !torch.int -> !torch.vtensor<[8],f32>
  %hidden = torch.aten.add.Tensor %mul, %mul_2, %int1 : !torch.vtensor<[3,8],f32>, !torch.vtensor<[8],f32>, !torch.int -> !torch.vtensor<[3,8],f32>
  %active = torch.aten.gelu %hidden, %str : !torch.vtensor<[3,8],f32>, !torch.str -> !torch.vtensor<[3,8],f32>
  %list_2 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute_2 = torch.aten.permute %w_down, %list_2 : !torch.vtensor<[4,8],f32>, !torch.list<int> -> !torch.vtensor<[8,4],f32>
  %mm_2 = torch.aten.mm %active, %permute_2 : !torch.vtensor<[3,8],f32>, !torch.vtensor<[8,4],f32> -> !torch.vtensor<[3,4],f32>
  %mul_3 = torch.aten.mul.Scalar %mm_2, %int1 : !torch.vtensor<[3,4],f32>, !torch.int -> !torch.vtensor<[3,4],f32>
  %mul_4 = torch.aten.mul.Scalar %b_down, %int1 : !torch.vtensor<[4],f32>, !torch.int -> !torch.vtensor<[4],f32>
  %output = torch.aten.add.Tensor %mul_3, %mul_4, %int1 : !torch.vtensor<[3,4],f32>, !torch.vtensor<[4],f32>, !torch.int -> !torch.vtensor<[3,4],f32>
  %add = torch.aten.add.Tensor %x, %output, %int1 : !torch.vtensor<[3,4],f32>, !torch.vtensor<[3,4],f32>, !torch.int -> !torch.vtensor<[3,4],f32>
  return %add : !torch.vtensor<[3,4],f32>
}
