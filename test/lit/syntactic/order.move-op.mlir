// RUN: mascod-opt %s -allow-unregistered-dialect --mutate-syntactic="operator=order.move-op list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s -allow-unregistered-dialect --mutate-syntactic="operator=order.move-op site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: arith.muli
// CHECK-NEXT: arith.addi
func.func @example(%a: i32, %b: i32) -> (i32, i32) {
  // expected-remark @below {{site 0: preserving down}}
  %sum = arith.addi %a, %b : i32
  // expected-remark @below {{site 1: preserving up}}
  %product = arith.muli %a, %b : i32
  return %sum, %product : i32, i32
}

func.func @no_site_across_a_write(%buffer: memref<i32>, %a: i32) -> i32 {
  %old = memref.load %buffer[] : memref<i32>
  memref.store %a, %buffer[] : memref<i32>
  return %old : i32
}

func.func @no_site_across_the_assert_that_guards_it(%ok: i1, %a: i32, %b: i32) -> i32 {
  cf.assert %ok, "check failed"
  %quotient = arith.divsi %a, %b : i32
  return %quotient : i32
}

func.func @no_site_across_a_nested_use(%c: i1, %a: i32) -> i32 {
  %twice = arith.addi %a, %a : i32
  %chosen = scf.if %c -> i32 {
    scf.yield %twice : i32
  } else {
    scf.yield %a : i32
  }
  return %chosen : i32
}

func.func @torch_ops_move_unless_random(%x: !torch.vtensor<[2],f32>) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) {
  // expected-remark @below {{site 2: preserving down}}
  %0 = "torch.aten.relu"(%x) : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
  // expected-remark @below {{site 3: preserving up}}
  %1 = "torch.aten.neg"(%x) : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
  %2 = "torch.aten.bernoulli"(%x) : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
  return %0, %1, %2 : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>
}
