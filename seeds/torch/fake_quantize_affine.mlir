// Rounds to a four-bit grid that spans each row's range, and maps back.
func.func @fake_quantize_affine(%x: !torch.vtensor<[4,5],f32>) -> !torch.vtensor<[4,5],f32> {
  %float1.000000e-03 = torch.constant.float 1.000000e-03
  %float1.500000e01 = torch.constant.float 1.500000e+01
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %none = torch.constant.none
  %int1 = torch.constant.int 1
  %true = torch.constant.bool true
  %min, %min_0 = torch.aten.min.dim %x, %int1, %true : !torch.vtensor<[4,5],f32>, !torch.int, !torch.bool -> !torch.vtensor<[4,1],f32>, !torch.vtensor<[4,1],si64>
  %low = torch.aten.clamp %min, %none, %float0.000000e00 : !torch.vtensor<[4,1],f32>, !torch.none, !torch.float -> !torch.vtensor<[4,1],f32>
  %max, %max_1 = torch.aten.max.dim %x, %int1, %true : !torch.vtensor<[4,5],f32>, !torch.int, !torch.bool -> !torch.vtensor<[4,1],f32>, !torch.vtensor<[4,1],si64>
  %high = torch.aten.clamp %max, %float0.000000e00, %none : !torch.vtensor<[4,1],f32>, !torch.float, !torch.none -> !torch.vtensor<[4,1],f32>
  %sub = torch.aten.sub.Tensor %high, %low, %int1 : !torch.vtensor<[4,1],f32>, !torch.vtensor<[4,1],f32>, !torch.int -> !torch.vtensor<[4,1],f32>
  %div = torch.aten.div.Scalar %sub, %float1.500000e01 : !torch.vtensor<[4,1],f32>, !torch.float -> !torch.vtensor<[4,1],f32>
  %scale = torch.aten.clamp %div, %float1.000000e-03, %none : !torch.vtensor<[4,1],f32>, !torch.float, !torch.none -> !torch.vtensor<[4,1],f32>
  %neg = torch.aten.neg %low : !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,1],f32>
  %div_2 = torch.aten.div.Tensor %neg, %scale : !torch.vtensor<[4,1],f32>, !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,1],f32>
  %zero_point = torch.aten.round %div_2 : !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,1],f32>
  %div_3 = torch.aten.div.Tensor %x, %scale : !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,5],f32>
  %round = torch.aten.round %div_3 : !torch.vtensor<[4,5],f32> -> !torch.vtensor<[4,5],f32>
  %add = torch.aten.add.Tensor %round, %zero_point, %int1 : !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,1],f32>, !torch.int -> !torch.vtensor<[4,5],f32>
  %codes = torch.aten.clamp %add, %float0.000000e00, %float1.500000e01 : !torch.vtensor<[4,5],f32>, !torch.float, !torch.float -> !torch.vtensor<[4,5],f32>
  %sub_2 = torch.aten.sub.Tensor %codes, %zero_point, %int1 : !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,1],f32>, !torch.int -> !torch.vtensor<[4,5],f32>
  %mul = torch.aten.mul.Tensor %sub_2, %scale : !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,5],f32>
  return %mul : !torch.vtensor<[4,5],f32>
}
