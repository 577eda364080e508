// The dot product of four interleaved complex numbers with the conjugates of four others.
func.func @complex_dot(%a: vector<8xf32>, %b: vector<8xf32>) -> (f32, f32) {
  %a_re = vector.shuffle %a, %a [0, 2, 4, 6] : vector<8xf32>, vector<8xf32>
  %a_im = vector.shuffle %a, %a [1, 3, 5, 7] : vector<8xf32>, vector<8xf32>
  %b_re = vector.shuffle %b, %b [0, 2, 4, 6] : vector<8xf32>, vector<8xf32>
  %b_im = vector.shuffle %b, %b [1, 3, 5, 7] : vector<8xf32>, vector<8xf32>
  %re_re = arith.mulf %a_re, %b_re : vector<4xf32>
  %im_im = arith.mulf %a_im, %b_im : vector<4xf32>
  %im_re = arith.mulf %a_im, %b_re : vector<4xf32>
  %re_im = arith.mulf %a_re, %b_im : vector<4xf32>
  %real_terms = arith.addf %re_re, %im_im : vector<4xf32>
  %imaginary_terms = arith.subf %im_re, %re_im : vector<4xf32>
  %real = vector.reduction <add>, %real_terms : vector<4xf32> into f32
  %imaginary = vector.reduction <add>, %imaginary_terms : vector<4xf32> into f32
  return %real, %imaginary : f32, f32
}
