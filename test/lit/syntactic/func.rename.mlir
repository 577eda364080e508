// RUN: mascod-opt %s --mutate-syntactic="operator=func.rename list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-syntactic="operator=func.rename site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: call @[[NAME:[a-z]+]](
// CHECK-NOT: @add_one
// CHECK: func.func private @[[NAME]](
func.func @example(%a: i32) -> i32 {
  %next = call @add_one(%a) : (i32) -> i32
  return %next : i32
}

// expected-remark @below {{site 0: preserving}}
func.func private @add_one(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %sum = arith.addi %x, %one : i32
  return %sum : i32
}

func.func private @no_site_on_a_declaration()

func.func private @no_site_once_its_address_is_taken() {
  call @no_site_on_a_declaration() : () -> ()
  call @no_site_once_its_address_is_taken() : () -> ()
  call @no_site_on_a_public_function() : () -> ()
  return
}

func.func @no_site_on_a_public_function() {
  %address = constant @no_site_once_its_address_is_taken : () -> ()
  return
}
