// Unpacks two 4-bit weights (offset by 8) from each byte and scales each row.
func.func @unpack_int4_rows(%packed: !torch.vtensor<[3,4],si8>, %scales: !torch.vtensor<[3],si8>) -> !torch.vtensor<[3,8],si32> {
  %int8 = torch.constant.int 8
  %int2 = torch.constant.int 2
  %int4 = torch.constant.int 4
  %int15 = torch.constant.int 15
  %int3 = torch.constant.int 3
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %none = torch.constant.none
  %wide = torch.aten.to.dtype %packed, %int3, %false, %false, %none : !torch.vtensor<[3,4],si8>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[3,4],si32>
  %low = torch.aten.bitwise_and.Scalar %wide, %int15 : !torch.vtensor<[3,4],si32>, !torch.int -> !torch.vtensor<[3,4],si32>
  %rshift = torch.aten.__rshift__.Scalar %wide, %int4 : !torch.vtensor<[3,4],si32>, !torch.int -> !torch.vtensor<[3,4],si32>
  %high = torch.aten.bitwise_and.Scalar %rshift, %int15 : !torch.vtensor<[3,4],si32>, !torch.int -> !torch.vtensor<[3,4],si32>
  %unsqueeze = torch.aten.unsqueeze %low, %int2 : !torch.vtensor<[3,4],si32>, !torch.int -> !torch.vtensor<[3,4,1],si32>
  %unsqueeze_2 = torch.aten.unsqueeze %high, %int2 : !torch.vtensor<[3,4],si32>, !torch.int -> !torch.vtensor<[3,4,1],si32>
  %list = torch.prim.ListConstruct %unsqueeze, %unsqueeze_2 : (!torch.vtensor<[3,4,1],si32>, !torch.vtensor<[3,4,1],si32>) -> !torch.list<vtensor>
  %cat = torch.aten.cat %list, %int2 : !torch.list<vtensor>, !torch.int -> !torch.vtensor<[3,4,2],si32>
  %list_2 = torch.prim.ListConstruct %int3, %int8 : (!torch.int, !torch.int) -> !torch.list<int>
  %view = torch.aten.view %cat, %list_2 : !torch.vtensor<[3,4,2],si32>, !torch.list<int> -> !torch.vtensor<[3,8],si32>
  %weights = torch.aten.sub.Scalar %view, %int8, %int1 : !torch.vtensor<[3,8],si32>, !torch.int, !torch.int -> !torch.vtensor<[3,8],si32>
  %to = torch.aten.to.dtype %scales, %int3, %false, %false, %none : !torch.vtensor<[3],si8>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[3],si32>
  %unsqueeze_3 = torch.aten.unsqueeze %to, %int1 : !torch.vtensor<[3],si32>, !torch.int -> !torch.vtensor<[3,1],si32>
  %mul = torch.aten.mul.Tensor %weights, %unsqueeze_3 : !torch.vtensor<[3,8],si32>, !torch.vtensor<[3,1],si32> -> !torch.vtensor<[3,8],si32>
  return %mul : !torch.vtensor<[3,8],si32>
}
