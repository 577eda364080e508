// Iterates z = z^2 + c, with c a quarter of the input, until it escapes or 24 steps have passed.
func.func @mandelbrot_escape(%x: f32, %y: f32) -> (i32, f32) {
  %quarter = arith.constant 0.25 : f32
  %c0_i32 = arith.constant 0 : i32
  %four = arith.constant 4.0 : f32
  %c24_i32 = arith.constant 24 : i32
  %two = arith.constant 2.0 : f32
  %c1_i32 = arith.constant 1 : i32
  %cx = arith.mulf %x, %quarter : f32
  %cy = arith.mulf %y, %quarter : f32
  cf.br ^head(%cx, %cy, %c0_i32 : f32, f32, i32)
^head(%re: f32, %im: f32, %steps: i32):
  %re_squared = arith.mulf %re, %re : f32
  %im_squared = arith.mulf %im, %im : f32
  %norm = arith.addf %re_squared, %im_squared : f32
  %escaped = arith.cmpf ogt, %norm, %four : f32
  cf.cond_br %escaped, ^done, ^budget
^budget:
  %more = arith.cmpi slt, %steps, %c24_i32 : i32
  cf.cond_br %more, ^body, ^done
^body:
  %difference = arith.subf %re_squared, %im_squared : f32
  %next_re = arith.addf %difference, %cx : f32
  %product = arith.mulf %re, %im : f32
  %doubled = arith.mulf %product, %two : f32
  %next_im = arith.addf %doubled, %cy : f32
  %next_steps = arith.addi %steps, %c1_i32 : i32
  cf.br ^head(%next_re, %next_im, %next_steps : f32, f32, i32)
^done:
  return %steps, %norm : i32, f32
}
