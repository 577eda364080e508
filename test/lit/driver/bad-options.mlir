// RUN: not mascod-opt %s --mutate-operator="operator=arith.swap-operand" 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: unknown operator 'arith.swap-operand'{{.*}}arith.swap-operands

// RUN: not mascod-opt %s --mutate-failure="operator=arith.swap-operands" 2>&1 | FileCheck %s --check-prefix=LEVEL
// LEVEL: error: operator 'arith.swap-operands' belongs to --mutate-operator

// RUN: not mascod-opt %s --mutate-operator="operator=arith.swap-operands site=1" 2>&1 | FileCheck %s --check-prefix=PAST
// PAST: error: no site 1 for 'arith.swap-operands': this program has 1, numbered from 0

// RUN: not mascod-opt %s --mutate-operator="operator=arith.swap-operands site=-1" 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// NEGATIVE: error: no site -1 for 'arith.swap-operands'

// RUN: not mascod-opt %s --mutate-operator="site=0" 2>&1 | FileCheck %s --check-prefix=ALONE
// ALONE: error: site= needs operator=

func.func @minus(%a: i32, %b: i32) -> i32 {
  %difference = arith.subi %a, %b : i32
  return %difference : i32
}
