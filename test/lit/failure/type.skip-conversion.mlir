// RUN: mascod-opt %s --mutate-failure="operator=type.skip-conversion list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=type.skip-conversion site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=type.skip-conversion site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: expects different type than prior uses: 'i32' vs 'i8'

// CHECK-LABEL: @example(
// CHECK-SAME: %[[BYTE:[^:]*]]: i8, %[[TOTAL:[^:]*]]: i32
// CHECK-NEXT: arith.addi %[[TOTAL]], %[[BYTE]] : i32
func.func @example(%byte: i8, %total: i32) -> i32 {
  %wide = arith.extui %byte : i8 to i32
  // expected-remark @below {{site 0: invalid scalar}}
  %sum = arith.addi %total, %wide : i32
  return %sum : i32
}

func.func @no_site_where_the_user_takes_either_type(%byte: i8) -> i64 {
  %wide = arith.extui %byte : i8 to i32
  %wider = arith.extui %wide : i32 to i64
  return %wider : i64
}

func.func @no_site_where_the_parser_adds_a_cast(%bytes: tensor<4xi8>, %sum: tensor<i32>) -> tensor<i32> {
  %wide = arith.extsi %bytes : tensor<4xi8> to tensor<4xi32>
  %norm = linalg.dot ins(%wide, %wide : tensor<4xi32>, tensor<4xi32>) outs(%sum : tensor<i32>) -> tensor<i32>
  return %norm : tensor<i32>
}
