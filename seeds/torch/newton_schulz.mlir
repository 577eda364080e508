// Three Newton-Schulz steps that bring a matrix closer to having orthonormal rows.
func.func @newton_schulz(%gradient: !torch.vtensor<[3,5],f32>) -> !torch.vtensor<[3,5],f32> {
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %float1.500000e00 = torch.constant.float 1.500000e+00
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %float1.000000e-03 = torch.constant.float 1.000000e-03
  %none = torch.constant.none
  %false = torch.constant.bool false
  %int2 = torch.constant.int 2
  %pow = torch.aten.pow.Tensor_Scalar %gradient, %int2 : !torch.vtensor<[3,5],f32>, !torch.int -> !torch.vtensor<[3,5],f32>
  %list = torch.prim.ListConstruct  : () -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %pow, %list, %false, %none : !torch.vtensor<[3,5],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[],f32>
  %sqrt = torch.aten.sqrt %sum : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %add = torch.aten.add.Scalar %sqrt, %float1.000000e-03, %int1 : !torch.vtensor<[],f32>, !torch.float, !torch.int -> !torch.vtensor<[],f32>
  %x = torch.aten.div.Tensor %gradient, %add : !torch.vtensor<[3,5],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[3,5],f32>
  %list_2 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %x, %list_2 : !torch.vtensor<[3,5],f32>, !torch.list<int> -> !torch.vtensor<[5,3],f32>
  %gram = torch.aten.mm %x, %permute : !torch.vtensor<[3,5],f32>, !torch.vtensor<[5,3],f32> -> !torch.vtensor<[3,3],f32>
  %mul = torch.aten.mul.Scalar %x, %float1.500000e00 : !torch.vtensor<[3,5],f32>, !torch.float -> !torch.vtensor<[3,5],f32>
  %mm = torch.aten.mm %gram, %x : !torch.vtensor<[3,3],f32>, !torch.vtensor<[3,5],f32> -> !torch.vtensor<[3,5],f32>
  %mul_2 = torch.aten.mul.Scalar %mm, %float5.000000e-01 : !torch.vtensor<[3,5],f32>, !torch.float -> !torch.vtensor<[3,5],f32>
  %x_2 = torch.aten.sub.Tensor %mul, %mul_2, %int1 : !torch.vtensor<[3,5],f32>, !torch.vtensor<[3,5],f32>, !torch.int -> !torch.vtensor<[3,5],f32>
  %list_3 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute_2 = torch.aten.permute %x_2, %list_3 : !torch.vtensor<[3,5],f32>, !torch.list<int> -> !torch.vtensor<[5,3],f32>
  %gram_2 = torch.aten.mm %x_2, %permute_2 : !torch.vtensor<[3,5],f32>, !torch.vtensor<[5,3],f32> -> !torch.vtensor<[3,3],f32>
  %mul_3 = torch.aten.mul.Scalar %x_2, %float1.500000e00 : !torch.vtensor<[3,5],f32>, !torch.float -> !torch.vtensor<[3,5],f32>
  %mm_2 = torch.aten.mm %gram_2, %x_2 : !torch.vtensor<[3,3],f32>, !torch.vtensor<[3,5],f32> -> !torch.vtensor<[3,5],f32>
  %mul_4 = torch.aten.mul.Scalar %mm_2, %float5.000000e-01 : !torch.vtensor<[3,5],f32>, !torch.float -> !torch.vtensor<[3,5],f32>
  %x_3 = torch.aten.sub.Tensor %mul_3, %mul_4, %int1 : !torch.vtensor<[3,5],f32>, !torch.vtensor<[3,5],f32>, !torch.int -> !torch.vtensor<[3,5],f32>
  %list_4 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute_3 = torch.aten.permute %x_3, %list_4 : !torch.vtensor<[3,5],f32>, !torch.list<int> -> !torch.vtensor<[5,3],f32>
  %gram_3 = torch.aten.mm %x_3, %permute_3 : !torch.vtensor<[3,5],f32>, !torch.vtensor<[5,3],f32> -> !torch.vtensor<[3,3],f32>
  %mul_5 = torch.aten.mul.Scalar %x_3, %float1.500000e00 : !torch.vtensor<[3,5],f32>, !torch.float -> !torch.vtensor<[3,5],f32>
  %mm_3 = torch.aten.mm %gram_3, %x_3 : !torch.vtensor<[3,3],f32>, !torch.vtensor<[3,5],f32> -> !torch.vtensor<[3,5],f32>
  %mul_6 = torch.aten.mul.Scalar %mm_3, %float5.000000e-01 : !torch.vtensor<[3,5],f32>, !torch.float -> !torch.vtensor<[3,5],f32>
  %x_4 = torch.aten.sub.Tensor %mul_5, %mul_6, %int1 : !torch.vtensor<[3,5],f32>, !torch.vtensor<[3,5],f32>, !torch.int -> !torch.vtensor<[3,5],f32>
  return %x_4 : !torch.vtensor<[3,5],f32>
}
