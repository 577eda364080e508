// RUN: mascod-opt %s --mutate-failure="operator=cf.bypass-argument list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=cf.bypass-argument site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=cf.bypass-argument site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: does not dominate this use

// CHECK-LABEL: @example(
// CHECK: %[[TWICE:.*]] = arith.addi
// CHECK: return %[[TWICE]]
func.func @example(%c: i1, %a: i32) -> i32 {
  cf.cond_br %c, ^double, ^keep
^double:
  %twice = arith.addi %a, %a : i32
  // expected-remark @below {{site 0: invalid}}
  cf.br ^exit(%twice : i32)
^keep:
  // expected-remark @below {{site 1: changing}}
  cf.br ^exit(%a : i32)
^exit(%result: i32):
  return %result : i32
}

func.func @no_site_with_one_predecessor(%a: i32) -> i32 {
  cf.br ^exit(%a : i32)
^exit(%result: i32):
  return %result : i32
}
