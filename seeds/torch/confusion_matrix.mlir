// Counts predicted against true classes, with the labels wrapped to three classes.
func.func @confusion_matrix(%scores: !torch.vtensor<[6,3],si32>, %labels: !torch.vtensor<[6],si32>) -> !torch.vtensor<[3,3],si64> {
  %int2 = torch.constant.int 2
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %int3 = torch.constant.int 3
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %classes = torch.aten.arange.start_step %int0, %int3, %int1, %none, %int0, %cpu, %false : !torch.int, !torch.int, !torch.int, !torch.none, !torch.int, !torch.Device, !torch.bool -> !torch.vtensor<[3],si64>
  %max, %max_0 = torch.aten.max.dim %scores, %int1, %false : !torch.vtensor<[6,3],si32>, !torch.int, !torch.bool -> !torch.vtensor<[6],si32>, !torch.vtensor<[6],si64>
  %unsqueeze = torch.aten.unsqueeze %max_0, %int1 : !torch.vtensor<[6],si64>, !torch.int -> !torch.vtensor<[6,1],si64>
  %predicted = torch.aten.eq.Tensor %unsqueeze, %classes : !torch.vtensor<[6,1],si64>, !torch.vtensor<[3],si64> -> !torch.vtensor<[6,3],i1>
  %remainder = torch.aten.remainder.Scalar %labels, %int3 : !torch.vtensor<[6],si32>, !torch.int -> !torch.vtensor<[6],si32>
  %unsqueeze_2 = torch.aten.unsqueeze %remainder, %int1 : !torch.vtensor<[6],si32>, !torch.int -> !torch.vtensor<[6,1],si32>
  %actual = torch.aten.eq.Tensor %unsqueeze_2, %classes : !torch.vtensor<[6,1],si32>, !torch.vtensor<[3],si64> -> !torch.vtensor<[6,3],i1>
  %unsqueeze_3 = torch.aten.unsqueeze %actual, %int2 : !torch.vtensor<[6,3],i1>, !torch.int -> !torch.vtensor<[6,3,1],i1>
  %unsqueeze_4 = torch.aten.unsqueeze %predicted, %int1 : !torch.vtensor<[6,3],i1>, !torch.int -> !torch.vtensor<[6,1,3],i1>
  %both = torch.aten.bitwise_and.Tensor %unsqueeze_3, %unsqueeze_4 : !torch.vtensor<[6,3,1],i1>, !torch.vtensor<[6,1,3],i1> -> !torch.vtensor<[6,3,3],i1>
  %list = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %both, %list, %false, %none : !torch.vtensor<[6,3,3],i1>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[3,3],si64>
  return %sum : !torch.vtensor<[3,3],si64>
}
