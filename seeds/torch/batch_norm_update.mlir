// Batch normalisation in training: the normalised batch and the new running statistics.
func.func @batch_norm_update(%x: !torch.vtensor<[6,3],f32>, %running_mean: !torch.vtensor<[3],f32>, %running_variance: !torch.vtensor<[3],f32>) -> (!torch.vtensor<[6,3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) {
  %int6 = torch.constant.int 6
  %float1.500000e-01 = torch.constant.float 1.500000e-01
  %float1.250000e-01 = torch.constant.float 1.250000e-01
  %float8.750000e-01 = torch.constant.float 8.750000e-01
  %float1.000000e-05 = torch.constant.float 1.000000e-05
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %list = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %x, %list, %false, %none : !torch.vtensor<[6,3],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[3],f32>
  %mean = torch.aten.div.Scalar %sum, %int6 : !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[3],f32>
  %centred = torch.aten.sub.Tensor %x, %mean, %int1 : !torch.vtensor<[6,3],f32>, !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[6,3],f32>
  %mul = torch.aten.mul.Tensor %centred, %centred : !torch.vtensor<[6,3],f32>, !torch.vtensor<[6,3],f32> -> !torch.vtensor<[6,3],f32>
  %list_2 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %sum_2 = torch.aten.sum.dim_IntList %mul, %list_2, %false, %none : !torch.vtensor<[6,3],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[3],f32>
  %variance = torch.aten.div.Scalar %sum_2, %int6 : !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[3],f32>
  %add = torch.aten.add.Scalar %variance, %float1.000000e-05, %int1 : !torch.vtensor<[3],f32>, !torch.float, !torch.int -> !torch.vtensor<[3],f32>
  %sqrt = torch.aten.sqrt %add : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %normed = torch.aten.div.Tensor %centred, %sqrt : !torch.vtensor<[6,3],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[6,3],f32>
  %mul_2 = torch.aten.mul.Scalar %running_mean, %float8.750000e-01 : !torch.vtensor<[3],f32>, !torch.float -> !torch.vtensor<[3],f32>
  %mul_3 = torch.aten.mul.Scalar %mean, %float1.250000e-01 : !torch.vtensor<[3],f32>, !torch.float -> !torch.vtensor<[3],f32>
  %new_mean = torch.aten.add.Tensor %mul_2, %mul_3, %int1 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[3],f32>
  %mul_4 = torch.aten.mul.Scalar %running_variance, %float8.750000e-01 : !torch.vtensor<[3],f32>, !torch.float -> !torch.vtensor<[3],f32>
  %new_variance = torch.aten.add.Tensor %mul_4, %variance, %float1.500000e-01 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.float -> !torch.vtensor<[3],f32>
  return %normed, %new_mean, %new_variance : !torch.vtensor<[6,3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>
}
