// The seven-segment patterns of an unsigned byte's three decimal digits, leading zeros blanked.
func.func @seven_segment(%number: i8) -> tensor<3xi8> {
  %c100_i32 = arith.constant 100 : i32
  %c10_i32 = arith.constant 10 : i32
  %c5 = arith.constant 5 : index
  %c0_i8 = arith.constant 0 : i8
  %font = arith.constant dense<[[63, 6, 91, 79, 102], [109, 125, 7, 127, 111]]> : tensor<2x5xi8>
  %n = arith.extui %number : i8 to i32
  %hundreds = arith.divsi %n, %c100_i32 : i32
  %by_ten = arith.divui %n, %c10_i32 : i32
  %tens = arith.remsi %by_ten, %c10_i32 : i32
  %ones = arith.remui %n, %c10_i32 : i32
  %digits = tensor.from_elements %hundreds, %tens, %ones : tensor<3xi32>
  %thresholds = arith.constant dense<[100, 10, 0]> : tensor<3xi32>
  %display = tensor.generate {
  ^bb0(%place: index):
    %digit = tensor.extract %digits[%place] : tensor<3xi32>
    %glyph = arith.index_cast %digit : i32 to index
    %row = arith.divui %glyph, %c5 : index
    %column = arith.remui %glyph, %c5 : index
    %pattern = tensor.extract %font[%row, %column] : tensor<2x5xi8>
    %threshold = tensor.extract %thresholds[%place] : tensor<3xi32>
    %shown = arith.cmpi sge, %n, %threshold : i32
    %lit = arith.select %shown, %pattern, %c0_i8 : i8
    tensor.yield %lit : i8
  } : tensor<3xi8>
  return %display : tensor<3xi8>
}
