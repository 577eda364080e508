// Doubles the resolution by a 1x1 convolution whose channels become 2x2 blocks.
func.func @pixel_shuffle_upscale(%x: !torch.vtensor<[1,2,3,2],f32>, %filters: !torch.vtensor<[4,2,1,1],f32>) -> !torch.vtensor<[6,4],f32> {
  %float8.000000e00 = torch.constant.float 8.000000e+00
  %float-8.000000e00 = torch.constant.float -8.000000e+00
  %int4 = torch.constant.int 4
  %int6 = torch.constant.int 6
  %int3 = torch.constant.int 3
  %int2 = torch.constant.int 2
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %int1 = torch.constant.int 1
  %list = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_2 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_3 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_4 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %channels = torch.aten.convolution %x, %filters, %none, %list, %list_2, %list_3, %false, %list_4, %int1 : !torch.vtensor<[1,2,3,2],f32>, !torch.vtensor<[4,2,1,1],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int -> !torch.vtensor<[1,4,3,2],f32>
  %list_5 = torch.prim.ListConstruct %int2, %int2, %int3, %int2 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %view = torch.aten.view %channels, %list_5 : !torch.vtensor<[1,4,3,2],f32>, !torch.list<int> -> !torch.vtensor<[2,2,3,2],f32>
  %list_6 = torch.prim.ListConstruct %int2, %int0, %int3, %int1 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %blocks = torch.aten.permute %view, %list_6 : !torch.vtensor<[2,2,3,2],f32>, !torch.list<int> -> !torch.vtensor<[3,2,2,2],f32>
  %list_7 = torch.prim.ListConstruct %int6, %int4 : (!torch.int, !torch.int) -> !torch.list<int>
  %view_2 = torch.aten.view %blocks, %list_7 : !torch.vtensor<[3,2,2,2],f32>, !torch.list<int> -> !torch.vtensor<[6,4],f32>
  %clamp = torch.aten.clamp %view_2, %float-8.000000e00, %float8.000000e00 : !torch.vtensor<[6,4],f32>, !torch.float, !torch.float -> !torch.vtensor<[6,4],f32>
  return %clamp : !torch.vtensor<[6,4],f32>
}
