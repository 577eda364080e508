// RUN: mascod-opt %s --mutate-failure="operator=arith.misfit-cast list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=arith.misfit-cast site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=arith.misfit-cast site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: are cast incompatible

// CHECK-LABEL: @example(
// CHECK-NEXT: arith.trunci %{{.*}} : i8 to i32
func.func @example(%byte: i8) -> i32 {
  // expected-remark @below {{site 0: invalid arith.extsi->arith.trunci}}
  %wide = arith.extsi %byte : i8 to i32
  return %wide : i32
}

func.func @no_site_on_a_bitcast(%bits: i32) -> f32 {
  %number = arith.bitcast %bits : i32 to f32
  return %number : f32
}
