// Hashes each pair of neighbouring tokens into 177 buckets and into 13.
func.func @hashed_bigrams(%tokens: !torch.vtensor<[2,6],si32>) -> (!torch.vtensor<[2,5],si32>, !torch.vtensor<[2,5],si32>) {
  %int13 = torch.constant.int 13
  %int177 = torch.constant.int 177
  %int9 = torch.constant.int 9
  %int31 = torch.constant.int 31
  %int9223372036854775807 = torch.constant.int 9223372036854775807
  %int1024 = torch.constant.int 1024
  %int-1 = torch.constant.int -1
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %int1023 = torch.constant.int 1023
  %ids = torch.aten.bitwise_and.Scalar %tokens, %int1023 : !torch.vtensor<[2,6],si32>, !torch.int -> !torch.vtensor<[2,6],si32>
  %slice = torch.aten.slice.Tensor %ids, %int1, %int0, %int-1, %int1 : !torch.vtensor<[2,6],si32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,5],si32>
  %mul = torch.aten.mul.Scalar %slice, %int1024 : !torch.vtensor<[2,5],si32>, !torch.int -> !torch.vtensor<[2,5],si32>
  %slice_2 = torch.aten.slice.Tensor %ids, %int1, %int1, %int9223372036854775807, %int1 : !torch.vtensor<[2,6],si32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,5],si32>
  %add = torch.aten.add.Tensor %mul, %slice_2, %int1 : !torch.vtensor<[2,5],si32>, !torch.vtensor<[2,5],si32>, !torch.int -> !torch.vtensor<[2,5],si32>
  %mixed = torch.aten.mul.Scalar %add, %int31 : !torch.vtensor<[2,5],si32>, !torch.int -> !torch.vtensor<[2,5],si32>
  %rshift = torch.aten.__rshift__.Scalar %mixed, %int9 : !torch.vtensor<[2,5],si32>, !torch.int -> !torch.vtensor<[2,5],si32>
  %folded = torch.aten.bitwise_xor.Tensor %mixed, %rshift : !torch.vtensor<[2,5],si32>, !torch.vtensor<[2,5],si32> -> !torch.vtensor<[2,5],si32>
  %remainder = torch.aten.remainder.Scalar %folded, %int177 : !torch.vtensor<[2,5],si32>, !torch.int -> !torch.vtensor<[2,5],si32>
  %slice_3 = torch.aten.slice.Tensor %tokens, %int1, %int1, %int9223372036854775807, %int1 : !torch.vtensor<[2,6],si32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,5],si32>
  %slice_4 = torch.aten.slice.Tensor %ids, %int1, %int0, %int-1, %int1 : !torch.vtensor<[2,6],si32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,5],si32>
  %sub = torch.aten.sub.Tensor %slice_3, %slice_4, %int1 : !torch.vtensor<[2,5],si32>, !torch.vtensor<[2,5],si32>, !torch.int -> !torch.vtensor<[2,5],si32>
  %remainder_2 = torch.aten.remainder.Scalar %sub, %int13 : !torch.vtensor<[2,5],si32>, !torch.int -> !torch.vtensor<[2,5],si32>
  return %remainder, %remainder_2 : !torch.vtensor<[2,5],si32>, !torch.vtensor<[2,5],si32>
}
