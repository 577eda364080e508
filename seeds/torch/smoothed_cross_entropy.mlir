// Cross-entropy with label smoothing, with the labels clamped to the classes.
func.func @smoothed_cross_entropy(%logits: !torch.vtensor<[4,5],f32>, %labels: !torch.vtensor<[4],si64>) -> !torch.vtensor<[],f32> {
  %int5 = torch.constant.int 5
  %float1.250000e-01 = torch.constant.float 1.250000e-01
  %float-8.750000e-01 = torch.constant.float -8.750000e-01
  %false = torch.constant.bool false
  %int4 = torch.constant.int 4
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %int1 = torch.constant.int 1
  %true = torch.constant.bool true
  %int-1 = torch.constant.int -1
  %max, %max_0 = torch.aten.max.dim %logits, %int1, %true : !torch.vtensor<[4,5],f32>, !torch.int, !torch.bool -> !torch.vtensor<[4,1],f32>, !torch.vtensor<[4,1],si64>
  %sub = torch.aten.sub.Tensor %logits, %max, %int1 : !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,1],f32>, !torch.int -> !torch.vtensor<[4,5],f32>
  %exp = torch.aten.exp %sub : !torch.vtensor<[4,5],f32> -> !torch.vtensor<[4,5],f32>
  %list = torch.prim.ListConstruct %int-1 : (!torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %exp, %list, %true, %none : !torch.vtensor<[4,5],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[4,1],f32>
  %log = torch.aten.log %sum : !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,1],f32>
  %log_probs = torch.aten.sub.Tensor %sub, %log, %int1 : !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,1],f32>, !torch.int -> !torch.vtensor<[4,5],f32>
  %classes = torch.aten.clamp %labels, %int0, %int4 : !torch.vtensor<[4],si64>, !torch.int, !torch.int -> !torch.vtensor<[4],si64>
  %unsqueeze = torch.aten.unsqueeze %classes, %int1 : !torch.vtensor<[4],si64>, !torch.int -> !torch.vtensor<[4,1],si64>
  %gather = torch.aten.gather %log_probs, %int1, %unsqueeze, %false : !torch.vtensor<[4,5],f32>, !torch.int, !torch.vtensor<[4,1],si64>, !torch.bool -> !torch.vtensor<[4,1],f32>
  %picked = torch.aten.squeeze.dim %gather, %int1 : !torch.vtensor<[4,1],f32>, !torch.int -> !torch.vtensor<[4],f32>
  %mul = torch.aten.mul.Scalar %picked, %float-8.750000e-01 : !torch.vtensor<[4],f32>, !torch.float -> !torch.vtensor<[4],f32>
  %list_2 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %sum_2 = torch.aten.sum.dim_IntList %log_probs, %list_2, %false, %none : !torch.vtensor<[4,5],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[4],f32>
  %div = torch.aten.div.Scalar %sum_2, %int5 : !torch.vtensor<[4],f32>, !torch.int -> !torch.vtensor<[4],f32>
  %mul_2 = torch.aten.mul.Scalar %div, %float1.250000e-01 : !torch.vtensor<[4],f32>, !torch.float -> !torch.vtensor<[4],f32>
  %losses = torch.aten.sub.Tensor %mul, %mul_2, %int1 : !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.int -> !torch.vtensor<[4],f32>
  %sum_3 = torch.aten.sum %losses, %none : !torch.vtensor<[4],f32>, !torch.none -> !torch.vtensor<[],f32>
  %div_2 = torch.aten.div.Scalar %sum_3, %int4 : !torch.vtensor<[],f32>, !torch.int -> !torch.vtensor<[],f32>
  return %div_2 : !torch.vtensor<[],f32>
}
