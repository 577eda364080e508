// Sharpens an image where it differs enough from its binomial blur.
func.func @unsharp_mask(%image: !torch.vtensor<[1,1,5,5],f32>) -> !torch.vtensor<[1,1,5,5],f32> {
  %float1.500000e00 = torch.constant.float 1.500000e+00
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %float1.600000e01 = torch.constant.float 1.600000e+01
  %int0 = torch.constant.int 0
  %false = torch.constant.bool false
  %int1 = torch.constant.int 1
  %literal = torch.vtensor.literal(dense<[[[[1.000000e+00, 2.000000e+00, 1.000000e+00], [2.000000e+00, 4.000000e+00, 2.000000e+00], [1.000000e+00, 2.000000e+00, 1.000000e+00]]]]> : tensor<1x1x3x3xf32>) : !torch.vtensor<[1,1,3,3],f32>
  %none = torch.constant.none
  %list = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_2 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_3 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_4 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %convolution = torch.aten.convolution %image, %literal, %none, %list, %list_2, %list_3, %false, %list_4, %int1 : !torch.vtensor<[1,1,5,5],f32>, !torch.vtensor<[1,1,3,3],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int -> !torch.vtensor<[1,1,5,5],f32>
  %blurred = torch.aten.div.Scalar %convolution, %float1.600000e01 : !torch.vtensor<[1,1,5,5],f32>, !torch.float -> !torch.vtensor<[1,1,5,5],f32>
  %detail = torch.aten.sub.Tensor %image, %blurred, %int1 : !torch.vtensor<[1,1,5,5],f32>, !torch.vtensor<[1,1,5,5],f32>, !torch.int -> !torch.vtensor<[1,1,5,5],f32>
  %abs = torch.aten.abs %detail : !torch.vtensor<[1,1,5,5],f32> -> !torch.vtensor<[1,1,5,5],f32>
  %gt = torch.aten.gt.Scalar %abs, %float5.000000e-01 : !torch.vtensor<[1,1,5,5],f32>, !torch.float -> !torch.vtensor<[1,1,5,5],i1>
  %mul = torch.aten.mul.Scalar %detail, %float1.500000e00 : !torch.vtensor<[1,1,5,5],f32>, !torch.float -> !torch.vtensor<[1,1,5,5],f32>
  %add = torch.aten.add.Tensor %image, %mul, %int1 : !torch.vtensor<[1,1,5,5],f32>, !torch.vtensor<[1,1,5,5],f32>, !torch.int -> !torch.vtensor<[1,1,5,5],f32>
  %where = torch.aten.where.self %gt, %add, %image : !torch.vtensor<[1,1,5,5],i1>, !torch.vtensor<[1,1,5,5],f32>, !torch.vtensor<[1,1,5,5],f32> -> !torch.vtensor<[1,1,5,5],f32>
  return %where : !torch.vtensor<[1,1,5,5],f32>
}
