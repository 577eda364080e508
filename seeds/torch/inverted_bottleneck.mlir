// A MobileNetV2 block with stride 2: expand, depthwise convolution and project.
func.func @inverted_bottleneck(%x: !torch.vtensor<[1,2,5,5],f32>, %expand: !torch.vtensor<[4,2,1,1],f32>, %depthwise: !torch.vtensor<[4,1,3,3],f32>, %project: !torch.vtensor<[3,4,1,1],f32>) -> !torch.vtensor<[1,3,3,3],f32> {
  %literal = torch.vtensor.literal(dense<6.000000e+00> : tensor<f32>) : !torch.vtensor<[],f32>
  %literal_2 = torch.vtensor.literal(dense<0.000000e+00> : tensor<f32>) : !torch.vtensor<[],f32>
  %int4 = torch.constant.int 4
  %int2 = torch.constant.int 2
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %int1 = torch.constant.int 1
  %list = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_2 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_3 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_4 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %convolution = torch.aten.convolution %x, %expand, %none, %list, %list_2, %list_3, %false, %list_4, %int1 : !torch.vtensor<[1,2,5,5],f32>, !torch.vtensor<[4,2,1,1],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int -> !torch.vtensor<[1,4,5,5],f32>
  %maximum = torch.aten.maximum %convolution, %literal_2 : !torch.vtensor<[1,4,5,5],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[1,4,5,5],f32>
  %wide = torch.aten.minimum %literal, %maximum : !torch.vtensor<[],f32>, !torch.vtensor<[1,4,5,5],f32> -> !torch.vtensor<[1,4,5,5],f32>
  %list_5 = torch.prim.ListConstruct %int2, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_6 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_7 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_8 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %convolution_2 = torch.aten.convolution %wide, %depthwise, %none, %list_5, %list_6, %list_7, %false, %list_8, %int4 : !torch.vtensor<[1,4,5,5],f32>, !torch.vtensor<[4,1,3,3],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int -> !torch.vtensor<[1,4,3,3],f32>
  %maximum_2 = torch.aten.maximum %convolution_2, %literal_2 : !torch.vtensor<[1,4,3,3],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[1,4,3,3],f32>
  %filtered = torch.aten.minimum %literal, %maximum_2 : !torch.vtensor<[],f32>, !torch.vtensor<[1,4,3,3],f32> -> !torch.vtensor<[1,4,3,3],f32>
  %list_9 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_10 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_11 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_12 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %convolution_3 = torch.aten.convolution %filtered, %project, %none, %list_9, %list_10, %list_11, %false, %list_12, %int1 : !torch.vtensor<[1,4,3,3],f32>, !torch.vtensor<[3,4,1,1],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int -> !torch.vtensor<[1,3,3,3],f32>
  return %convolution_3 : !torch.vtensor<[1,3,3,3],f32>
}
