// RUN: mascod-opt %s --mutate-parameter="operator=torch.change-scalar list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=torch.change-scalar site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: !torch.vtensor<[4],f32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = "torch.aten.sigmoid"(%[[A0]])
// CHECK-NEXT: %[[V1:[^ ,:]+]] = "torch.constant.float"() <{value = 1.000000e+00 : f64}>
// CHECK-NEXT: %[[V2:[^ ,:]+]] = "torch.aten.gt.Scalar"(%[[V0]], %[[V1]])
// CHECK-NEXT: return %[[V2]]
func.func @example(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],i1> {
  %float2p0 = "torch.constant.float"() <{value = 2.0 : f64}> : () -> !torch.float
  %gate = "torch.aten.sigmoid"(%a) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  // expected-remark @below {{site 0: changing gt.Scalar down}}
  // expected-remark @below {{site 1: preserving gt.Scalar up}}
  %large = "torch.aten.gt.Scalar"(%gate, %float2p0) : (!torch.vtensor<[4],f32>, !torch.float) -> !torch.vtensor<[4],i1>
  return %large : !torch.vtensor<[4],i1>
}

func.func @no_site_on_the_bound_that_only_nan_reaches(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %float0p25 = "torch.constant.float"() <{value = 0.25 : f64}> : () -> !torch.float
  %int6 = "torch.constant.int"() <{value = 6 : i64}> : () -> !torch.int
  %gate = "torch.aten.sigmoid"(%a) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
  // expected-remark @below {{site 2: changing clamp min down}}
  // expected-remark @below {{site 3: changing clamp min up}}
  %capped = "torch.aten.clamp"(%gate, %float0p25, %int6) : (!torch.vtensor<[4],f32>, !torch.float, !torch.int) -> !torch.vtensor<[4],f32>
  return %capped : !torch.vtensor<[4],f32>
}

func.func @divisor_stays_positive(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %int1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
  // expected-remark @below {{site 4: changing div.Scalar up}}
  %same = "torch.aten.div.Scalar"(%a, %int1) : (!torch.vtensor<[4],f32>, !torch.int) -> !torch.vtensor<[4],f32>
  return %same : !torch.vtensor<[4],f32>
}

func.func @no_site_without_constant(%a: !torch.vtensor<[4],f32>, %b: !torch.float) -> !torch.vtensor<[4],f32> {
  %scaled = "torch.aten.mul.Scalar"(%a, %b) : (!torch.vtensor<[4],f32>, !torch.float) -> !torch.vtensor<[4],f32>
  return %scaled : !torch.vtensor<[4],f32>
}
