// RUN: mascod-opt %s --mutate-syntactic="operator=func.reorder list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-syntactic="operator=func.reorder site=0" | FileCheck %s

// CHECK: func.func private @same(
// CHECK: func.func @example(
// expected-remark @below {{site 0: preserving}}
func.func @example(%a: i32) -> i32 {
  %copy = call @same(%a) : (i32) -> i32
  return %copy : i32
}

// expected-remark @below {{site 1: preserving}}
func.func private @same(%x: i32) -> i32 {
  return %x : i32
}

func.func @no_site_between_public_functions() {
  return
}

func.func @last() {
  return
}
