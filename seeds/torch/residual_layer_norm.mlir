// Adds a skip connection and applies layer normalisation.
func.func @residual_layer_norm(%x: !torch.vtensor<[3,6],f32>, %skip: !torch.vtensor<[3,6],f32>, %gamma: !torch.vtensor<[6],f32>, %beta: !torch.vtensor<[6],f32>) -> !torch.vtensor<[3,6],f32> {
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %int6 = torch.constant.int 6
  %false = torch.constant.bool false
  %int7 = torch.constant.int 7
  %none = torch.constant.none
  %float1.000000e-05 = torch.constant.float 1.000000e-05
  %true = torch.constant.bool true
  %int1 = torch.constant.int 1
  %summed = torch.aten.add.Tensor %x, %skip, %int1 : !torch.vtensor<[3,6],f32>, !torch.vtensor<[3,6],f32>, !torch.int -> !torch.vtensor<[3,6],f32>
  %list = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %to = torch.aten.to.dtype %summed, %int7, %false, %false, %none : !torch.vtensor<[3,6],f32>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[3,6],f64>
  %sum = torch.aten.sum.dim_IntList %to, %list, %true, %none : !torch.vtensor<[3,6],f64>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[3,1],f64>
  %div = torch.aten.div.Scalar %sum, %int6 : !torch.vtensor<[3,1],f64>, !torch.int -> !torch.vtensor<[3,1],f64>
  %sub = torch.aten.sub.Tensor %to, %div, %float1.000000e00 : !torch.vtensor<[3,6],f64>, !torch.vtensor<[3,1],f64>, !torch.float -> !torch.vtensor<[3,6],f64>
  %mul = torch.aten.mul.Tensor %sub, %sub : !torch.vtensor<[3,6],f64>, !torch.vtensor<[3,6],f64> -> !torch.vtensor<[3,6],f64>
  %sum_2 = torch.aten.sum.dim_IntList %mul, %list, %true, %none : !torch.vtensor<[3,6],f64>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[3,1],f64>
  %div_2 = torch.aten.div.Scalar %sum_2, %int6 : !torch.vtensor<[3,1],f64>, !torch.int -> !torch.vtensor<[3,1],f64>
  %to_2 = torch.aten.to.dtype %div_2, %int6, %false, %false, %none : !torch.vtensor<[3,1],f64>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[3,1],f32>
  %sum_3 = torch.aten.sum.dim_IntList %summed, %list, %true, %none : !torch.vtensor<[3,6],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[3,1],f32>
  %div_3 = torch.aten.div.Scalar %sum_3, %int6 : !torch.vtensor<[3,1],f32>, !torch.int -> !torch.vtensor<[3,1],f32>
  %add = torch.aten.add.Scalar %to_2, %float1.000000e-05, %int1 : !torch.vtensor<[3,1],f32>, !torch.float, !torch.int -> !torch.vtensor<[3,1],f32>
  %rsqrt = torch.aten.rsqrt %add : !torch.vtensor<[3,1],f32> -> !torch.vtensor<[3,1],f32>
  %sub_2 = torch.aten.sub.Tensor %summed, %div_3, %int1 : !torch.vtensor<[3,6],f32>, !torch.vtensor<[3,1],f32>, !torch.int -> !torch.vtensor<[3,6],f32>
  %mul_2 = torch.aten.mul.Tensor %sub_2, %rsqrt : !torch.vtensor<[3,6],f32>, !torch.vtensor<[3,1],f32> -> !torch.vtensor<[3,6],f32>
  %mul_3 = torch.aten.mul.Tensor %mul_2, %gamma : !torch.vtensor<[3,6],f32>, !torch.vtensor<[6],f32> -> !torch.vtensor<[3,6],f32>
  %add_2 = torch.aten.add.Tensor %mul_3, %beta, %int1 : !torch.vtensor<[3,6],f32>, !torch.vtensor<[6],f32>, !torch.int -> !torch.vtensor<[3,6],f32>
  return %add_2 : !torch.vtensor<[3,6],f32>
}
