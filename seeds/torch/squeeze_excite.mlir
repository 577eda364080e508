// Rescales each channel by a gate computed from the channel means.
func.func @squeeze_excite(%x: !torch.vtensor<[2,4,3,3],f32>, %squeeze: !torch.vtensor<[2,4],f32>, %excite: !torch.vtensor<[4,2],f32>) -> !torch.vtensor<[2,4,3,3],f32> {
  %int9 = torch.constant.int 9
  %int6 = torch.constant.int 6
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %false = torch.constant.bool false
  %int2 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %list = torch.prim.ListConstruct %int2, %int3 : (!torch.int, !torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %x, %list, %false, %none : !torch.vtensor<[2,4,3,3],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[2,4],f32>
  %pooled = torch.aten.div.Scalar %sum, %int9 : !torch.vtensor<[2,4],f32>, !torch.int -> !torch.vtensor<[2,4],f32>
  %list_2 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %squeeze, %list_2 : !torch.vtensor<[2,4],f32>, !torch.list<int> -> !torch.vtensor<[4,2],f32>
  %mm = torch.aten.mm %pooled, %permute : !torch.vtensor<[2,4],f32>, !torch.vtensor<[4,2],f32> -> !torch.vtensor<[2,2],f32>
  %hidden = torch.aten.relu %mm : !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2,2],f32>
  %list_3 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute_2 = torch.aten.permute %excite, %list_3 : !torch.vtensor<[4,2],f32>, !torch.list<int> -> !torch.vtensor<[2,4],f32>
  %mm_2 = torch.aten.mm %hidden, %permute_2 : !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,4],f32> -> !torch.vtensor<[2,4],f32>
  %add = torch.aten.add.Scalar %mm_2, %int3, %int1 : !torch.vtensor<[2,4],f32>, !torch.int, !torch.int -> !torch.vtensor<[2,4],f32>
  %clamp = torch.aten.clamp %add, %int0, %none : !torch.vtensor<[2,4],f32>, !torch.int, !torch.none -> !torch.vtensor<[2,4],f32>
  %clamp_2 = torch.aten.clamp %clamp, %none, %int6 : !torch.vtensor<[2,4],f32>, !torch.none, !torch.int -> !torch.vtensor<[2,4],f32>
  %gate = torch.aten.div.Scalar %clamp_2, %int6 : !torch.vtensor<[2,4],f32>, !torch.int -> !torch.vtensor<[2,4],f32>
  %unsqueeze = torch.aten.unsqueeze %gate, %int2 : !torch.vtensor<[2,4],f32>, !torch.int -> !torch.vtensor<[2,4,1],f32>
  %unsqueeze_2 = torch.aten.unsqueeze %unsqueeze, %int3 : !torch.vtensor<[2,4,1],f32>, !torch.int -> !torch.vtensor<[2,4,1,1],f32>
  %mul = torch.aten.mul.Tensor %x, %unsqueeze_2 : !torch.vtensor<[2,4,3,3],f32>, !torch.vtensor<[2,4,1,1],f32> -> !torch.vtensor<[2,4,3,3],f32>
  return %mul : !torch.vtensor<[2,4,3,3],f32>
}
