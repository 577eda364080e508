// A linear layer whose weights are rounded to -1, 0 or 1 times their mean magnitude.
func.func @ternary_linear(%x: !torch.vtensor<[3,4],f32>, %weight: !torch.vtensor<[5,4],f32>) -> !torch.vtensor<[3,5],f32> {
  %int20 = torch.constant.int 20
  %int0 = torch.constant.int 0
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %float-1.000000e00 = torch.constant.float -1.000000e+00
  %int1 = torch.constant.int 1
  %float1.000000e-05 = torch.constant.float 1.000000e-05
  %none = torch.constant.none
  %abs = torch.aten.abs %weight : !torch.vtensor<[5,4],f32> -> !torch.vtensor<[5,4],f32>
  %sum = torch.aten.sum %abs, %none : !torch.vtensor<[5,4],f32>, !torch.none -> !torch.vtensor<[],f32>
  %div = torch.aten.div.Scalar %sum, %int20 : !torch.vtensor<[],f32>, !torch.int -> !torch.vtensor<[],f32>
  %scale = torch.aten.add.Scalar %div, %float1.000000e-05, %int1 : !torch.vtensor<[],f32>, !torch.float, !torch.int -> !torch.vtensor<[],f32>
  %div_2 = torch.aten.div.Tensor %weight, %scale : !torch.vtensor<[5,4],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[5,4],f32>
  %round = torch.aten.round %div_2 : !torch.vtensor<[5,4],f32> -> !torch.vtensor<[5,4],f32>
  %ternary = torch.aten.clamp %round, %float-1.000000e00, %float1.000000e00 : !torch.vtensor<[5,4],f32>, !torch.float, !torch.float -> !torch.vtensor<[5,4],f32>
  %list = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %ternary, %list : !torch.vtensor<[5,4],f32>, !torch.list<int> -> !torch.vtensor<[4,5],f32>
  %mm = torch.aten.mm %x, %permute : !torch.vtensor<[3,4],f32>, !torch.vtensor<[4,5],f32> -> !torch.vtensor<[3,5],f32>
  %mul = torch.aten.mul.Tensor %mm, %scale : !torch.vtensor<[3,5],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[3,5],f32>
  return %mul : !torch.vtensor<[3,5],f32>
}
