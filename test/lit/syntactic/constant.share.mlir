// RUN: mascod-opt %s -allow-unregistered-dialect --mutate-syntactic="operator=constant.share list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s -allow-unregistered-dialect --mutate-syntactic="operator=constant.share site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: %[[THREE:.*]] = arith.constant 3
// CHECK-NEXT: arith.muli
// CHECK-NEXT: arith.addi %{{.*}}, %[[THREE]] :
func.func @example(%a: i32) -> i32 {
  %factor = arith.constant 3 : i32
  %product = arith.muli %a, %factor : i32
  // expected-remark @below {{site 0: preserving}}
  %offset = arith.constant 3 : i32
  %sum = arith.addi %product, %offset : i32
  return %sum : i32
}

func.func @no_site_out_of_scope(%c: i1) -> i32 {
  %chosen = scf.if %c -> i32 {
    %first = arith.constant 3 : i32
    scf.yield %first : i32
  } else {
    %second = arith.constant 3 : i32
    scf.yield %second : i32
  }
  return %chosen : i32
}

func.func @no_site_on_opposite_zeros() -> (f32, f32) {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  return %plus, %minus : f32, f32
}

func.func @torch_constants_of_one_value() {
  %0 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
  %1 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
  // expected-remark @below {{site 1: preserving}}
  %2 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
  return
}
