// The Kullback-Leibler divergence from a teacher to a student at temperature 2.
func.func @distillation_loss(%student: !torch.vtensor<[3,5],f32>, %teacher: !torch.vtensor<[3,5],f32>) -> !torch.vtensor<[3],f32> {
  %float4.000000e00 = torch.constant.float 4.000000e+00
  %false = torch.constant.bool false
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %none = torch.constant.none
  %int1 = torch.constant.int 1
  %true = torch.constant.bool true
  %int-1 = torch.constant.int -1
  %float2.000000e00 = torch.constant.float 2.000000e+00
  %div = torch.aten.div.Scalar %student, %float2.000000e00 : !torch.vtensor<[3,5],f32>, !torch.float -> !torch.vtensor<[3,5],f32>
  %max, %max_0 = torch.aten.max.dim %div, %int1, %true : !torch.vtensor<[3,5],f32>, !torch.int, !torch.bool -> !torch.vtensor<[3,1],f32>, !torch.vtensor<[3,1],si64>
  %sub = torch.aten.sub.Tensor %div, %max, %int1 : !torch.vtensor<[3,5],f32>, !torch.vtensor<[3,1],f32>, !torch.int -> !torch.vtensor<[3,5],f32>
  %exp = torch.aten.exp %sub : !torch.vtensor<[3,5],f32> -> !torch.vtensor<[3,5],f32>
  %list = torch.prim.ListConstruct %int-1 : (!torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %exp, %list, %true, %none : !torch.vtensor<[3,5],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[3,1],f32>
  %log = torch.aten.log %sum : !torch.vtensor<[3,1],f32> -> !torch.vtensor<[3,1],f32>
  %student_log = torch.aten.sub.Tensor %sub, %log, %int1 : !torch.vtensor<[3,5],f32>, !torch.vtensor<[3,1],f32>, !torch.int -> !torch.vtensor<[3,5],f32>
  %mul = torch.aten.mul.Scalar %teacher, %float5.000000e-01 : !torch.vtensor<[3,5],f32>, !torch.float -> !torch.vtensor<[3,5],f32>
  %max_2, %max_2_1 = torch.aten.max.dim %mul, %int1, %true : !torch.vtensor<[3,5],f32>, !torch.int, !torch.bool -> !torch.vtensor<[3,1],f32>, !torch.vtensor<[3,1],si64>
  %sub_2 = torch.aten.sub.Tensor %mul, %max_2, %int1 : !torch.vtensor<[3,5],f32>, !torch.vtensor<[3,1],f32>, !torch.int -> !torch.vtensor<[3,5],f32>
  %exp_2 = torch.aten.exp %sub_2 : !torch.vtensor<[3,5],f32> -> !torch.vtensor<[3,5],f32>
  %list_2 = torch.prim.ListConstruct %int-1 : (!torch.int) -> !torch.list<int>
  %sum_2 = torch.aten.sum.dim_IntList %exp_2, %list_2, %true, %none : !torch.vtensor<[3,5],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[3,1],f32>
  %log_2 = torch.aten.log %sum_2 : !torch.vtensor<[3,1],f32> -> !torch.vtensor<[3,1],f32>
  %teacher_log = torch.aten.sub.Tensor %sub_2, %log_2, %int1 : !torch.vtensor<[3,5],f32>, !torch.vtensor<[3,1],f32>, !torch.int -> !torch.vtensor<[3,5],f32>
  %exp_3 = torch.aten.exp %teacher_log : !torch.vtensor<[3,5],f32> -> !torch.vtensor<[3,5],f32>
  %sub_3 = torch.aten.sub.Tensor %teacher_log, %student_log, %int1 : !torch.vtensor<[3,5],f32>, !torch.vtensor<[3,5],f32>, !torch.int -> !torch.vtensor<[3,5],f32>
  %terms = torch.aten.mul.Tensor %exp_3, %sub_3 : !torch.vtensor<[3,5],f32>, !torch.vtensor<[3,5],f32> -> !torch.vtensor<[3,5],f32>
  %list_3 = torch.prim.ListConstruct %int-1 : (!torch.int) -> !torch.list<int>
  %sum_3 = torch.aten.sum.dim_IntList %terms, %list_3, %false, %none : !torch.vtensor<[3,5],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[3],f32>
  %mul_2 = torch.aten.mul.Scalar %sum_3, %float4.000000e00 : !torch.vtensor<[3],f32>, !torch.float -> !torch.vtensor<[3],f32>
  return %mul_2 : !torch.vtensor<[3],f32>
}
