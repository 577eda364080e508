// Three Sinkhorn steps towards a doubly stochastic transport plan.
func.func @sinkhorn_transport(%cost: !torch.vtensor<[4,4],f32>) -> !torch.vtensor<[4,4],f32> {
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %true = torch.constant.bool true
  %int1 = torch.constant.int 1
  %float-5.000000e-01 = torch.constant.float -5.000000e-01
  %float-8.000000e00 = torch.constant.float -8.000000e+00
  %float8.000000e00 = torch.constant.float 8.000000e+00
  %clamp = torch.aten.clamp %cost, %float-8.000000e00, %float8.000000e00 : !torch.vtensor<[4,4],f32>, !torch.float, !torch.float -> !torch.vtensor<[4,4],f32>
  %mul = torch.aten.mul.Scalar %clamp, %float-5.000000e-01 : !torch.vtensor<[4,4],f32>, !torch.float -> !torch.vtensor<[4,4],f32>
  %plan = torch.aten.exp %mul : !torch.vtensor<[4,4],f32> -> !torch.vtensor<[4,4],f32>
  %list = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %sum = torch.aten.sum.dim_IntList %plan, %list, %true, %none : !torch.vtensor<[4,4],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[4,1],f32>
  %rows = torch.aten.div.Tensor %plan, %sum : !torch.vtensor<[4,4],f32>, !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,4],f32>
  %list_2 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %sum_2 = torch.aten.sum.dim_IntList %rows, %list_2, %true, %none : !torch.vtensor<[4,4],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,4],f32>
  %plan_2 = torch.aten.div.Tensor %rows, %sum_2 : !torch.vtensor<[4,4],f32>, !torch.vtensor<[1,4],f32> -> !torch.vtensor<[4,4],f32>
  %list_3 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %sum_3 = torch.aten.sum.dim_IntList %plan_2, %list_3, %true, %none : !torch.vtensor<[4,4],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[4,1],f32>
  %rows_2 = torch.aten.div.Tensor %plan_2, %sum_3 : !torch.vtensor<[4,4],f32>, !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,4],f32>
  %list_4 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %sum_4 = torch.aten.sum.dim_IntList %rows_2, %list_4, %true, %none : !torch.vtensor<[4,4],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,4],f32>
  %plan_3 = torch.aten.div.Tensor %rows_2, %sum_4 : !torch.vtensor<[4,4],f32>, !torch.vtensor<[1,4],f32> -> !torch.vtensor<[4,4],f32>
  %list_5 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %sum_5 = torch.aten.sum.dim_IntList %plan_3, %list_5, %true, %none : !torch.vtensor<[4,4],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[4,1],f32>
  %rows_3 = torch.aten.div.Tensor %plan_3, %sum_5 : !torch.vtensor<[4,4],f32>, !torch.vtensor<[4,1],f32> -> !torch.vtensor<[4,4],f32>
  %list_6 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %sum_6 = torch.aten.sum.dim_IntList %rows_3, %list_6, %true, %none : !torch.vtensor<[4,4],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,4],f32>
  %plan_4 = torch.aten.div.Tensor %rows_3, %sum_6 : !torch.vtensor<[4,4],f32>, !torch.vtensor<[1,4],f32> -> !torch.vtensor<[4,4],f32>
  return %plan_4 : !torch.vtensor<[4,4],f32>
}
