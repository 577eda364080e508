// An MLP-Mixer block: mixes across tokens, then across channels, with skip connections.
func.func @mixer_block(%x: !torch.vtensor<[4,6],f32>, %w_tokens: !torch.vtensor<[4,4],f32>, %w_channels: !torch.vtensor<[6,6],f32>) -> !torch.vtensor<[4,6],f32> {
  %literal = torch.vtensor.literal(dense<0.000000e+00> : tensor<f32>) : !torch.vtensor<[],f32>
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %int2 = torch.constant.int 2
  %float1.250000e-01 = torch.constant.float 1.250000e-01
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %list = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %x, %list : !torch.vtensor<[4,6],f32>, !torch.list<int> -> !torch.vtensor<[6,4],f32>
  %mm = torch.aten.mm %permute, %w_tokens : !torch.vtensor<[6,4],f32>, !torch.vtensor<[4,4],f32> -> !torch.vtensor<[6,4],f32>
  %maximum = torch.aten.maximum %literal, %mm : !torch.vtensor<[],f32>, !torch.vtensor<[6,4],f32> -> !torch.vtensor<[6,4],f32>
  %minimum = torch.aten.minimum %literal, %mm : !torch.vtensor<[],f32>, !torch.vtensor<[6,4],f32> -> !torch.vtensor<[6,4],f32>
  %mul = torch.aten.mul.Scalar %minimum, %float1.250000e-01 : !torch.vtensor<[6,4],f32>, !torch.float -> !torch.vtensor<[6,4],f32>
  %across = torch.aten.add.Tensor %maximum, %mul, %float1.000000e00 : !torch.vtensor<[6,4],f32>, !torch.vtensor<[6,4],f32>, !torch.float -> !torch.vtensor<[6,4],f32>
  %list_2 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute_2 = torch.aten.permute %across, %list_2 : !torch.vtensor<[6,4],f32>, !torch.list<int> -> !torch.vtensor<[4,6],f32>
  %mixed = torch.aten.add.Tensor %x, %permute_2, %int1 : !torch.vtensor<[4,6],f32>, !torch.vtensor<[4,6],f32>, !torch.int -> !torch.vtensor<[4,6],f32>
  %mm_2 = torch.aten.mm %mixed, %w_channels : !torch.vtensor<[4,6],f32>, !torch.vtensor<[6,6],f32> -> !torch.vtensor<[4,6],f32>
  %relu = torch.aten.relu %mm_2 : !torch.vtensor<[4,6],f32> -> !torch.vtensor<[4,6],f32>
  %within = torch.aten.pow.Tensor_Scalar %relu, %int2 : !torch.vtensor<[4,6],f32>, !torch.int -> !torch.vtensor<[4,6],f32>
  %add = torch.aten.add.Tensor %mixed, %within, %int1 : !torch.vtensor<[4,6],f32>, !torch.vtensor<[4,6],f32>, !torch.int -> !torch.vtensor<[4,6],f32>
  return %add : !torch.vtensor<[4,6],f32>
}
