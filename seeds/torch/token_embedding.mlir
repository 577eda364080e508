// Scaled token embeddings plus position embeddings, with padding tokens (id 0) zeroed.
func.func @token_embedding(%ids: !torch.vtensor<[5],si64>, %table: !torch.vtensor<[7,4],f32>, %positions: !torch.vtensor<[8,4],f32>) -> !torch.vtensor<[5,4],f32> {
  %literal = torch.vtensor.literal(dense<0.000000e+00> : tensor<f32>) : !torch.vtensor<[],f32>
  %int1 = torch.constant.int 1
  %int5 = torch.constant.int 5
  %int0 = torch.constant.int 0
  %float2.000000e00 = torch.constant.float 2.000000e+00
  %false = torch.constant.bool false
  %int-1 = torch.constant.int -1
  %int7 = torch.constant.int 7
  %wrapped = torch.aten.remainder.Scalar %ids, %int7 : !torch.vtensor<[5],si64>, !torch.int -> !torch.vtensor<[5],si64>
  %tokens = torch.aten.embedding %table, %wrapped, %int-1, %false, %false : !torch.vtensor<[7,4],f32>, !torch.vtensor<[5],si64>, !torch.int, !torch.bool, !torch.bool -> !torch.vtensor<[5,4],f32>
  %mul = torch.aten.mul.Scalar %tokens, %float2.000000e00 : !torch.vtensor<[5,4],f32>, !torch.float -> !torch.vtensor<[5,4],f32>
  %slice = torch.aten.slice.Tensor %positions, %int0, %int0, %int5, %int1 : !torch.vtensor<[8,4],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[5,4],f32>
  %summed = torch.aten.add.Tensor %mul, %slice, %int1 : !torch.vtensor<[5,4],f32>, !torch.vtensor<[5,4],f32>, !torch.int -> !torch.vtensor<[5,4],f32>
  %ne = torch.aten.ne.Scalar %wrapped, %int0 : !torch.vtensor<[5],si64>, !torch.int -> !torch.vtensor<[5],i1>
  %kept = torch.aten.unsqueeze %ne, %int1 : !torch.vtensor<[5],i1>, !torch.int -> !torch.vtensor<[5,1],i1>
  %where = torch.aten.where.self %kept, %summed, %literal : !torch.vtensor<[5,1],i1>, !torch.vtensor<[5,4],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[5,4],f32>
  return %where : !torch.vtensor<[5,4],f32>
}
