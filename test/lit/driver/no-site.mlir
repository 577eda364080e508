// A program with no site comes out unchanged, with a warning.

// RUN: mascod-opt %s -o %t.seed
// RUN: mascod-opt %s --mutate-operator -o %t 2>&1 | FileCheck %s --check-prefix=ANY
// RUN: diff %t.seed %t
// ANY: warning: no site for any operator{{.*}}; made 0 of 1 edits

// RUN: mascod-opt %s --mutate-syntactic="operator=func.rename" -o %t 2>&1 | FileCheck %s --check-prefix=ONE
// RUN: diff %t.seed %t
// ONE: warning: no site for 'func.rename'; made 0 of 1 edits

func.func @nothing() {
  return
}
