// RUN: mlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @clamp
// CHECK-SAME:    (%[[X:.*]]: i8, %[[LIMIT:.*]]: i8)
// CHECK-NEXT:    %[[BELOW:.*]] = arith.cmpi {{.*}}, %[[X]], %[[LIMIT]]
// CHECK-NEXT:    %[[RESULT:.*]] = arith.select %[[BELOW]], %[[X]], %[[LIMIT]]
// CHECK-NEXT:    return %[[RESULT]]
func.func @clamp(%x: i8, %limit: i8) -> i8 {
  %true = arith.constant true
  %above = arith.cmpi sge, %x, %limit : i8
  %below = arith.xori %above, %true : i1
  %result = arith.select %below, %x, %limit : i8
  return %result : i8
}
