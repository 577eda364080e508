// RUN: mascod-opt %s --mutate-failure="operator=terminator.drop-operand list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=terminator.drop-operand site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=terminator.drop-operand site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: has 1 operands, but enclosing function (@example) returns 2

// CHECK-LABEL: @example(
// CHECK-NEXT: return %{{[^,]*}} : i32
func.func @example(%a: i32, %b: i32) -> (i32, i32) {
  // expected-remark @below {{site 0: invalid func.return}}
  return %b, %a : i32, i32
}

func.func @no_site_with_one_operand(%a: i32) -> i32 {
  return %a : i32
}
