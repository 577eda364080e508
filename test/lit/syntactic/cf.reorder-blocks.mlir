// RUN: mascod-opt %s --mutate-syntactic="operator=cf.reorder-blocks list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-syntactic="operator=cf.reorder-blocks site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: cf.cond_br %{{.*}}, ^bb2, ^bb1
func.func @example(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^first, ^second
^first:
  // expected-remark @below {{site 0: preserving}}
  return %a : i32
^second:
  return %b : i32
}

func.func @no_site_for_the_entry(%a: i32) -> i32 {
  cf.br ^exit
^exit:
  return %a : i32
}
