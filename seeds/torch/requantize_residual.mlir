// Adds two i8 tensors with different scales and zero points, and requantises with ReLU.
func.func @requantize_residual(%branch: !torch.vtensor<[3,4],si8>, %skip: !torch.vtensor<[3,4],si8>) -> !torch.vtensor<[3,4],si8> {
  %int127 = torch.constant.int 127
  %int-128 = torch.constant.int -128
  %int6 = torch.constant.int 6
  %int32 = torch.constant.int 32
  %int19 = torch.constant.int 19
  %int7 = torch.constant.int 7
  %int45 = torch.constant.int 45
  %int3 = torch.constant.int 3
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %to = torch.aten.to.dtype %branch, %int3, %false, %false, %none : !torch.vtensor<[3,4],si8>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[3,4],si32>
  %sub = torch.aten.sub.Scalar %to, %int3, %int1 : !torch.vtensor<[3,4],si32>, !torch.int, !torch.int -> !torch.vtensor<[3,4],si32>
  %branch_part = torch.aten.mul.Scalar %sub, %int45 : !torch.vtensor<[3,4],si32>, !torch.int -> !torch.vtensor<[3,4],si32>
  %to_2 = torch.aten.to.dtype %skip, %int3, %false, %false, %none : !torch.vtensor<[3,4],si8>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[3,4],si32>
  %add = torch.aten.add.Scalar %to_2, %int7, %int1 : !torch.vtensor<[3,4],si32>, !torch.int, !torch.int -> !torch.vtensor<[3,4],si32>
  %skip_part = torch.aten.mul.Scalar %add, %int19 : !torch.vtensor<[3,4],si32>, !torch.int -> !torch.vtensor<[3,4],si32>
  %add_2 = torch.aten.add.Tensor %branch_part, %skip_part, %int1 : !torch.vtensor<[3,4],si32>, !torch.vtensor<[3,4],si32>, !torch.int -> !torch.vtensor<[3,4],si32>
  %add_3 = torch.aten.add.Scalar %add_2, %int32, %int1 : !torch.vtensor<[3,4],si32>, !torch.int, !torch.int -> !torch.vtensor<[3,4],si32>
  %scaled = torch.aten.__rshift__.Scalar %add_3, %int6 : !torch.vtensor<[3,4],si32>, !torch.int -> !torch.vtensor<[3,4],si32>
  %clamped = torch.aten.clamp %scaled, %int-128, %int127 : !torch.vtensor<[3,4],si32>, !torch.int, !torch.int -> !torch.vtensor<[3,4],si32>
  %clamp = torch.aten.clamp %clamped, %int0, %none : !torch.vtensor<[3,4],si32>, !torch.int, !torch.none -> !torch.vtensor<[3,4],si32>
  %to_3 = torch.aten.to.dtype %clamp, %int1, %false, %false, %none : !torch.vtensor<[3,4],si32>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[3,4],si8>
  return %to_3 : !torch.vtensor<[3,4],si8>
}
