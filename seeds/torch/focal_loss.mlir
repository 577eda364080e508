// The binary focal loss of each row, with gamma 2. Labels above zero are positive.
func.func @focal_loss(%logits: !torch.vtensor<[3,4],f32>, %labels: !torch.vtensor<[3,4],si32>) -> !torch.vtensor<[3],f32> {
  %none = torch.constant.none
  %false = torch.constant.bool false
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %gt = torch.aten.gt.Scalar %labels, %int0 : !torch.vtensor<[3,4],si32>, !torch.int -> !torch.vtensor<[3,4],i1>
  %neg = torch.aten.neg %logits : !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %signed = torch.aten.where.self %gt, %logits, %neg : !torch.vtensor<[3,4],i1>, !torch.vtensor<[3,4],f32>, !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %neg_2 = torch.aten.neg %signed : !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %miss = torch.aten.sigmoid %neg_2 : !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %neg_3 = torch.aten.neg %signed : !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %relu = torch.aten.relu %neg_3 : !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %abs = torch.aten.abs %signed : !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %neg_4 = torch.aten.neg %abs : !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %exp = torch.aten.exp %neg_4 : !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %log1p = torch.aten.log1p %exp : !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %entropy = torch.aten.add.Tensor %relu, %log1p, %int1 : !torch.vtensor<[3,4],f32>, !torch.vtensor<[3,4],f32>, !torch.int -> !torch.vtensor<[3,4],f32>
  %mul = torch.aten.mul.Tensor %miss, %miss : !torch.vtensor<[3,4],f32>, !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %mul_2 = torch.aten.mul.Tensor %mul, %entropy : !torch.vtensor<[3,4],f32>, !torch.vtensor<[3,4],f32> -> !torch.vtensor<[3,4],f32>
  %list = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %mul_2, %list, %false, %none : !torch.vtensor<[3,4],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[3],f32>
  return %sum : !torch.vtensor<[3],f32>
}
