// RUN: mascod-opt %s -allow-unregistered-dialect --mutate-syntactic="operator=value.rename list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s -allow-unregistered-dialect --mutate-syntactic="operator=value.rename site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: %[[NAME:[a-z]+]] = arith.addi
// CHECK-NEXT: return %[[NAME]]
func.func @example(%a: i32, %b: i32) -> i32 {
  // expected-remark @below {{site 0: preserving}}
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}

func.func @only_the_op_and_not_its_hidden_body(%x: tensor<4xf32>, %init: tensor<f32>) -> tensor<f32> {
  // expected-remark @below {{site 1: preserving}}
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<4xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %sum : tensor<f32>
}

func.func @no_site_where_another_printer_drops_names() -> !torch.none {
  %none = "torch.constant.none"() : () -> !torch.none
  return %none : !torch.none
}
