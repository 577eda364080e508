// The triplet loss, with a squared distance to the positive and an L1 one to the negative.
func.func @triplet_margin_loss(%anchor: !torch.vtensor<[4,3],f32>, %positive: !torch.vtensor<[4,3],f32>, %negative: !torch.vtensor<[4,3],f32>) -> !torch.vtensor<[4],f32> {
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %none = torch.constant.none
  %false = torch.constant.bool false
  %int2 = torch.constant.int 2
  %int1 = torch.constant.int 1
  %sub = torch.aten.sub.Tensor %anchor, %positive, %int1 : !torch.vtensor<[4,3],f32>, !torch.vtensor<[4,3],f32>, !torch.int -> !torch.vtensor<[4,3],f32>
  %pow = torch.aten.pow.Tensor_Scalar %sub, %int2 : !torch.vtensor<[4,3],f32>, !torch.int -> !torch.vtensor<[4,3],f32>
  %list = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %near = torch.aten.sum.dim_IntList %pow, %list, %false, %none : !torch.vtensor<[4,3],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[4],f32>
  %sub_2 = torch.aten.sub.Tensor %anchor, %negative, %int1 : !torch.vtensor<[4,3],f32>, !torch.vtensor<[4,3],f32>, !torch.int -> !torch.vtensor<[4,3],f32>
  %abs = torch.aten.abs %sub_2 : !torch.vtensor<[4,3],f32> -> !torch.vtensor<[4,3],f32>
  %list_2 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %far = torch.aten.sum.dim_IntList %abs, %list_2, %false, %none : !torch.vtensor<[4,3],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[4],f32>
  %sub_3 = torch.aten.sub.Tensor %near, %far, %int1 : !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.int -> !torch.vtensor<[4],f32>
  %add = torch.aten.add.Scalar %sub_3, %float1.000000e00, %int1 : !torch.vtensor<[4],f32>, !torch.float, !torch.int -> !torch.vtensor<[4],f32>
  %clamp = torch.aten.clamp %add, %float0.000000e00, %none : !torch.vtensor<[4],f32>, !torch.float, !torch.none -> !torch.vtensor<[4],f32>
  return %clamp : !torch.vtensor<[4],f32>
}
