// Finds the bracket of an unsigned 16-bit income by binary search and returns the tax due.
func.func @lower_bound_search(%amount: i16) -> i32 {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0_i32 = arith.constant 0 : i32
  %c100_i32 = arith.constant 100 : i32
  %starts = arith.constant dense<[0, 1000, 4000, 9000, 20000, 50000]> : tensor<6xi32>
  %rates = arith.constant dense<[0, 10, 10, 22, 35, 45]> : tensor<6xi32>
  %bases = arith.constant dense<[0, 0, 300, 800, 3220, 13720]> : tensor<6xi32>
  %income = arith.extui %amount : i16 to i32
  cf.br ^head(%c0, %c6 : index, index)
^head(%low: index, %high: index):
  %width = arith.subi %high, %low : index
  %more = arith.cmpi sgt, %width, %c1 : index
  cf.cond_br %more, ^probe, ^found
^probe:
  %sum = arith.addi %low, %high : index
  %middle = arith.divsi %sum, %c2 : index
  %threshold = tensor.extract %starts[%middle] : tensor<6xi32>
  %below = arith.cmpi slt, %income, %threshold : i32
  cf.cond_br %below, ^head(%low, %middle : index, index), ^head(%middle, %high : index, index)
^found:
  %start = tensor.extract %starts[%low] : tensor<6xi32>
  %rate = tensor.extract %rates[%low] : tensor<6xi32>
  %base = tensor.extract %bases[%low] : tensor<6xi32>
  %excess = arith.subi %income, %start : i32
  %inside = arith.cmpi sge, %excess, %c0_i32 : i32
  cf.assert %inside, "check failed"
  %scaled = arith.muli %excess, %rate : i32
  %part = arith.divsi %scaled, %c100_i32 : i32
  %tax = arith.addi %base, %part : i32
  return %tax : i32
}
