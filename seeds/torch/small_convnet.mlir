// Convolution, ReLU, max pooling and a linear classifier.
func.func @small_convnet(%image: !torch.vtensor<[1,1,6,6],f32>, %filters: !torch.vtensor<[2,1,3,3],f32>, %bias: !torch.vtensor<[2],f32>, %classifier: !torch.vtensor<[3,8],f32>) -> !torch.vtensor<[1,3],f32> {
  %int8 = torch.constant.int 8
  %int2 = torch.constant.int 2
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %list = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_2 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_3 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_4 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %convolution = torch.aten.convolution %image, %filters, %bias, %list, %list_2, %list_3, %false, %list_4, %int1 : !torch.vtensor<[1,1,6,6],f32>, !torch.vtensor<[2,1,3,3],f32>, !torch.vtensor<[2],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int -> !torch.vtensor<[1,2,4,4],f32>
  %features = torch.aten.relu %convolution : !torch.vtensor<[1,2,4,4],f32> -> !torch.vtensor<[1,2,4,4],f32>
  %list_5 = torch.prim.ListConstruct %int2, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_6 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %list_7 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_8 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %pooled = torch.aten.max_pool2d %features, %list_5, %list_6, %list_7, %list_8, %false : !torch.vtensor<[1,2,4,4],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,2,2,2],f32>
  %list_9 = torch.prim.ListConstruct %int1, %int8 : (!torch.int, !torch.int) -> !torch.list<int>
  %view = torch.aten.view %pooled, %list_9 : !torch.vtensor<[1,2,2,2],f32>, !torch.list<int> -> !torch.vtensor<[1,8],f32>
  %list_10 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %permute = torch.aten.permute %classifier, %list_10 : !torch.vtensor<[3,8],f32>, !torch.list<int> -> !torch.vtensor<[8,3],f32>
  %mm = torch.aten.mm %view, %permute : !torch.vtensor<[1,8],f32>, !torch.vtensor<[8,3],f32> -> !torch.vtensor<[1,3],f32>
  return %mm : !torch.vtensor<[1,3],f32>
}
