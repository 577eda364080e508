// RUN: mascod-opt %s --mutate-syntactic="operator=arith.round-trip-cast count=3" | FileCheck %s --check-prefix=THREE
// THREE-COUNT-3: arith.trunci {{.*}} to i{{16|32}}
// THREE-NOT: arith.trunci

// RUN: mascod-opt %s --mutate-syntactic="operator=constant.share count=3" 2>&1 | FileCheck %s --check-prefix=SPENT
// SPENT: warning: no site for 'constant.share'; made 1 of 3 edits

// No edit follows an invalid one.
// RUN: mascod-opt %s --mutate-failure="operator=arith.mix-domains count=2" | FileCheck %s --check-prefix=INVALID
// INVALID: arith.mulf
// INVALID-NOT: arith.mulf

func.func @times_nine(%a: i16) -> i16 {
  %first = arith.constant 3 : i16
  %second = arith.constant 3 : i16
  %triple = arith.muli %a, %first : i16
  %ninefold = arith.muli %triple, %second : i16
  return %ninefold : i16
}
