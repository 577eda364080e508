// RUN: mascod-opt %s --mutate-failure="operator=cf.add-range-assert list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=cf.add-range-assert site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: %[[WIDE:.*]] = arith.extui
// CHECK-NEXT: %[[BOUND:.*]] = arith.constant 256 : i32
// CHECK-NEXT: %[[HOLDS:.*]] = arith.cmpi slt, %[[WIDE]], %[[BOUND]]
// CHECK-NEXT: cf.assert %[[HOLDS]], "check failed"
func.func @example(%byte: i8) -> i32 {
  // expected-remark @below {{site 0: preserving slt}}
  // expected-remark @below {{site 1: failing slt}}
  // expected-remark @below {{site 2: preserving sge}}
  // expected-remark @below {{site 3: failing ne}}
  %wide = arith.extui %byte : i8 to i32
  return %wide : i32
}

func.func @first_lane(%bytes: vector<2x2xi8>) -> vector<2x2xi32> {
  // expected-remark @below {{site 4: preserving slt}}
  // expected-remark @below {{site 5: failing slt}}
  // expected-remark @below {{site 6: failing sge}}
  %wide = arith.extsi %bytes : vector<2x2xi8> to vector<2x2xi32>
  return %wide : vector<2x2xi32>
}

func.func @never_claims_to_preserve_on_poison(%a: i8) -> i32 {
  %twice = arith.addi %a, %a overflow<nsw> : i8
  // expected-remark @below {{site 7: failing slt}}
  // expected-remark @below {{site 8: failing ne}}
  %wide = arith.extui %twice : i8 to i32
  return %wide : i32
}

func.func @no_site_on_an_arbitrary_number(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}
