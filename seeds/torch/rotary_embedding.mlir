// Rotates pairs of features by angles that grow with the token's position.
func.func @rotary_embedding(%x: !torch.vtensor<[4,6],f32>) -> !torch.vtensor<[4,6],f32> {
  %int9223372036854775807 = torch.constant.int 9223372036854775807
  %int3 = torch.constant.int 3
  %false = torch.constant.bool false
  %int1 = torch.constant.int 1
  %float4.000000e00 = torch.constant.float 4.000000e+00
  %int0 = torch.constant.int 0
  %literal = torch.vtensor.literal(dense<[1.000000e+00, 2.500000e-01, 6.250000e-02]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %arange = torch.aten.arange.start_step %int0, %float4.000000e00, %int1, %none, %int0, %cpu, %false : !torch.int, !torch.float, !torch.int, !torch.none, !torch.int, !torch.Device, !torch.bool -> !torch.vtensor<[4],f32>
  %unsqueeze = torch.aten.unsqueeze %arange, %int1 : !torch.vtensor<[4],f32>, !torch.int -> !torch.vtensor<[4,1],f32>
  %angle = torch.aten.mul.Tensor %unsqueeze, %literal : !torch.vtensor<[4,1],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[4,3],f32>
  %cosine = torch.aten.cos %angle : !torch.vtensor<[4,3],f32> -> !torch.vtensor<[4,3],f32>
  %sine = torch.aten.sin %angle : !torch.vtensor<[4,3],f32> -> !torch.vtensor<[4,3],f32>
  %first = torch.aten.slice.Tensor %x, %int1, %int0, %int3, %int1 : !torch.vtensor<[4,6],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[4,3],f32>
  %second = torch.aten.slice.Tensor %x, %int1, %int3, %int9223372036854775807, %int1 : !torch.vtensor<[4,6],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[4,3],f32>
  %mul = torch.aten.mul.Tensor %first, %cosine : !torch.vtensor<[4,3],f32>, !torch.vtensor<[4,3],f32> -> !torch.vtensor<[4,3],f32>
  %mul_2 = torch.aten.mul.Tensor %second, %sine : !torch.vtensor<[4,3],f32>, !torch.vtensor<[4,3],f32> -> !torch.vtensor<[4,3],f32>
  %real = torch.aten.sub.Tensor %mul, %mul_2, %int1 : !torch.vtensor<[4,3],f32>, !torch.vtensor<[4,3],f32>, !torch.int -> !torch.vtensor<[4,3],f32>
  %mul_3 = torch.aten.mul.Tensor %second, %cosine : !torch.vtensor<[4,3],f32>, !torch.vtensor<[4,3],f32> -> !torch.vtensor<[4,3],f32>
  %mul_4 = torch.aten.mul.Tensor %first, %sine : !torch.vtensor<[4,3],f32>, !torch.vtensor<[4,3],f32> -> !torch.vtensor<[4,3],f32>
  %imaginary = torch.aten.add.Tensor %mul_3, %mul_4, %int1 : !torch.vtensor<[4,3],f32>, !torch.vtensor<[4,3],f32>, !torch.int -> !torch.vtensor<[4,3],f32>
  %list = torch.prim.ListConstruct %real, %imaginary : (!torch.vtensor<[4,3],f32>, !torch.vtensor<[4,3],f32>) -> !torch.list<vtensor>
  %cat = torch.aten.cat %list, %int1 : !torch.list<vtensor>, !torch.int -> !torch.vtensor<[4,6],f32>
  return %cat : !torch.vtensor<[4,6],f32>
}
