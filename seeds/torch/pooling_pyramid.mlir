// Average and maximum pooling at two scales, joined into one feature row per channel.
func.func @pooling_pyramid(%x: !torch.vtensor<[1,2,4,6],f32>) -> !torch.vtensor<[1,2,8],f32> {
  %int6 = torch.constant.int 6
  %int1 = torch.constant.int 1
  %int3 = torch.constant.int 3
  %int4 = torch.constant.int 4
  %none = torch.constant.none
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %list = torch.prim.ListConstruct %int2, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_2 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %list_3 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %fine = torch.aten.avg_pool2d %x, %list, %list_2, %list_3, %false, %true, %none : !torch.vtensor<[1,2,4,6],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[1,2,2,3],f32>
  %list_4 = torch.prim.ListConstruct %int4, %int3 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_5 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %list_6 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_7 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %coarse = torch.aten.max_pool2d %x, %list_4, %list_5, %list_6, %list_7, %false : !torch.vtensor<[1,2,4,6],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,2,1,2],f32>
  %list_8 = torch.prim.ListConstruct %int2, %int3 : (!torch.int, !torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %fine, %list_8, %true, %none : !torch.vtensor<[1,2,2,3],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,2,1,1],f32>
  %div = torch.aten.div.Scalar %sum, %int6 : !torch.vtensor<[1,2,1,1],f32>, !torch.int -> !torch.vtensor<[1,2,1,1],f32>
  %contrast = torch.aten.sub.Tensor %coarse, %div, %int1 : !torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,2,1,1],f32>, !torch.int -> !torch.vtensor<[1,2,1,2],f32>
  %list_9 = torch.prim.ListConstruct %int1, %int2, %int6 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %view = torch.aten.view %fine, %list_9 : !torch.vtensor<[1,2,2,3],f32>, !torch.list<int> -> !torch.vtensor<[1,2,6],f32>
  %list_10 = torch.prim.ListConstruct %int1, %int2, %int2 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %view_2 = torch.aten.view %contrast, %list_10 : !torch.vtensor<[1,2,1,2],f32>, !torch.list<int> -> !torch.vtensor<[1,2,2],f32>
  %list_11 = torch.prim.ListConstruct %view, %view_2 : (!torch.vtensor<[1,2,6],f32>, !torch.vtensor<[1,2,2],f32>) -> !torch.list<vtensor>
  %cat = torch.aten.cat %list_11, %int2 : !torch.list<vtensor>, !torch.int -> !torch.vtensor<[1,2,8],f32>
  return %cat : !torch.vtensor<[1,2,8],f32>
}
