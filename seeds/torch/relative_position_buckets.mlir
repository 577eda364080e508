// Buckets the offset of each key from each query: exact when near, in steps of 7 when far.
func.func @relative_position_buckets(%queries: !torch.vtensor<[4],si8>, %keys: !torch.vtensor<[5],si8>) -> !torch.vtensor<[4,5],si32> {
  %literal = torch.vtensor.literal(dense<7> : tensor<si64>) : !torch.vtensor<[],si64>
  %int16 = torch.constant.int 16
  %int15 = torch.constant.int 15
  %str = torch.constant.str "trunc"
  %int4 = torch.constant.int 4
  %int3 = torch.constant.int 3
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %to = torch.aten.to.dtype %keys, %int3, %false, %false, %none : !torch.vtensor<[5],si8>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[5],si32>
  %unsqueeze = torch.aten.unsqueeze %to, %int0 : !torch.vtensor<[5],si32>, !torch.int -> !torch.vtensor<[1,5],si32>
  %to_2 = torch.aten.to.dtype %queries, %int3, %false, %false, %none : !torch.vtensor<[4],si8>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[4],si32>
  %unsqueeze_2 = torch.aten.unsqueeze %to_2, %int1 : !torch.vtensor<[4],si32>, !torch.int -> !torch.vtensor<[4,1],si32>
  %offset = torch.aten.sub.Tensor %unsqueeze, %unsqueeze_2, %int1 : !torch.vtensor<[1,5],si32>, !torch.vtensor<[4,1],si32>, !torch.int -> !torch.vtensor<[4,5],si32>
  %distance = torch.aten.abs %offset : !torch.vtensor<[4,5],si32> -> !torch.vtensor<[4,5],si32>
  %sub = torch.aten.sub.Scalar %distance, %int4, %int1 : !torch.vtensor<[4,5],si32>, !torch.int, !torch.int -> !torch.vtensor<[4,5],si32>
  %div = torch.aten.div.Tensor_mode %sub, %literal, %str : !torch.vtensor<[4,5],si32>, !torch.vtensor<[],si64>, !torch.str -> !torch.vtensor<[4,5],si32>
  %coarse = torch.aten.add.Scalar %div, %int4, %int1 : !torch.vtensor<[4,5],si32>, !torch.int, !torch.int -> !torch.vtensor<[4,5],si32>
  %lt = torch.aten.lt.Scalar %distance, %int4 : !torch.vtensor<[4,5],si32>, !torch.int -> !torch.vtensor<[4,5],i1>
  %clamp = torch.aten.clamp %coarse, %none, %int15 : !torch.vtensor<[4,5],si32>, !torch.none, !torch.int -> !torch.vtensor<[4,5],si32>
  %bucket = torch.aten.where.self %lt, %distance, %clamp : !torch.vtensor<[4,5],i1>, !torch.vtensor<[4,5],si32>, !torch.vtensor<[4,5],si32> -> !torch.vtensor<[4,5],si32>
  %gt = torch.aten.gt.Scalar %offset, %int0 : !torch.vtensor<[4,5],si32>, !torch.int -> !torch.vtensor<[4,5],i1>
  %to_3 = torch.aten.to.dtype %gt, %int3, %false, %false, %none : !torch.vtensor<[4,5],i1>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[4,5],si32>
  %mul = torch.aten.mul.Scalar %to_3, %int16 : !torch.vtensor<[4,5],si32>, !torch.int -> !torch.vtensor<[4,5],si32>
  %add = torch.aten.add.Tensor %bucket, %mul, %int1 : !torch.vtensor<[4,5],si32>, !torch.vtensor<[4,5],si32>, !torch.int -> !torch.vtensor<[4,5],si32>
  return %add : !torch.vtensor<[4,5],si32>
}
