// A linear layer with a low-rank update, and the merged weight.
func.func @low_rank_adapter(%x: !torch.vtensor<[3,6],f32>, %weight: !torch.vtensor<[6,6],f32>, %down: !torch.vtensor<[2,6],f32>, %up: !torch.vtensor<[6,2],f32>) -> (!torch.vtensor<[3,6],f32>, !torch.vtensor<[6,6],f32>) {
  %int2 = torch.constant.int 2
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %list = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %weight, %list : !torch.vtensor<[6,6],f32>, !torch.list<int> -> !torch.vtensor<[6,6],f32>
  %base = torch.aten.mm %x, %permute : !torch.vtensor<[3,6],f32>, !torch.vtensor<[6,6],f32> -> !torch.vtensor<[3,6],f32>
  %list_2 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute_2 = torch.aten.permute %down, %list_2 : !torch.vtensor<[2,6],f32>, !torch.list<int> -> !torch.vtensor<[6,2],f32>
  %mm = torch.aten.mm %x, %permute_2 : !torch.vtensor<[3,6],f32>, !torch.vtensor<[6,2],f32> -> !torch.vtensor<[3,2],f32>
  %list_3 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute_3 = torch.aten.permute %up, %list_3 : !torch.vtensor<[6,2],f32>, !torch.list<int> -> !torch.vtensor<[2,6],f32>
  %update = torch.aten.mm %mm, %permute_3 : !torch.vtensor<[3,2],f32>, !torch.vtensor<[2,6],f32> -> !torch.vtensor<[3,6],f32>
  %mm_2 = torch.aten.mm %up, %down : !torch.vtensor<[6,2],f32>, !torch.vtensor<[2,6],f32> -> !torch.vtensor<[6,6],f32>
  %merged = torch.aten.add.Tensor %weight, %mm_2, %int2 : !torch.vtensor<[6,6],f32>, !torch.vtensor<[6,6],f32>, !torch.int -> !torch.vtensor<[6,6],f32>
  %mul = torch.aten.mul.Scalar %update, %int2 : !torch.vtensor<[3,6],f32>, !torch.int -> !torch.vtensor<[3,6],f32>
  %add = torch.aten.add.Tensor %base, %mul, %int1 : !torch.vtensor<[3,6],f32>, !torch.vtensor<[3,6],f32>, !torch.int -> !torch.vtensor<[3,6],f32>
  return %add, %merged : !torch.vtensor<[3,6],f32>, !torch.vtensor<[6,6],f32>
}
