// Root-mean-square normalisation with a gain stored as an offset from one.
func.func @rms_norm(%x: !torch.vtensor<[4,4],f32>, %gain: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4,4],f32> {
  %int4 = torch.constant.int 4
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %int1 = torch.constant.int 1
  %float9.999990e-07 = torch.constant.float 9.9999999999999995E-7
  %none = torch.constant.none
  %true = torch.constant.bool true
  %int-1 = torch.constant.int -1
  %int2 = torch.constant.int 2
  %pow = torch.aten.pow.Tensor_Scalar %x, %int2 : !torch.vtensor<[4,4],f32>, !torch.int -> !torch.vtensor<[4,4],f32>
  %list = torch.prim.ListConstruct %int-1 : (!torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %pow, %list, %true, %none : !torch.vtensor<[4,4],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[4,1],f32>
  %energy = torch.aten.div.Scalar %sum, %int4 : !torch.vtensor<[4,1],f32>, !torch.int -> !torch.vtensor<[4,1],f32>
  %add = torch.aten.add.Scalar %energy, %float9.999990e-07, %int1 : !torch.vtensor<[4,1],f32>, !torch.float, !torch.int -> !torch.vtensor<[4,1],f32>
  %scale = torch.aten.rsqrt %add : !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,1],f32>
  %mul = torch.aten.mul.Tensor %x, %scale : !torch.vtensor<[4,4],f32>, !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,4],f32>
  %add_2 = torch.aten.add.Scalar %gain, %float1.000000e00, %int1 : !torch.vtensor<[4],f32>, !torch.float, !torch.int -> !torch.vtensor<[4],f32>
  %mul_2 = torch.aten.mul.Tensor %mul, %add_2 : !torch.vtensor<[4,4],f32>, !torch.vtensor<[4],f32> -> !torch.vtensor<[4,4],f32>
  return %mul_2 : !torch.vtensor<[4,4],f32>
}
