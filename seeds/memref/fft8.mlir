// An in-place radix-2 Fourier transform of eight complex numbers.
func.func @fft8(%re: memref<8xf32>, %im: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %root_half = arith.constant 0.70710677 : f32
  %re0 = memref.load %re[%c0] : memref<8xf32>
  %im0 = memref.load %im[%c0] : memref<8xf32>
  %re4 = memref.load %re[%c4] : memref<8xf32>
  %im4 = memref.load %im[%c4] : memref<8xf32>
  %re2 = memref.load %re[%c2] : memref<8xf32>
  %im2 = memref.load %im[%c2] : memref<8xf32>
  %re6 = memref.load %re[%c6] : memref<8xf32>
  %im6 = memref.load %im[%c6] : memref<8xf32>
  %re1 = memref.load %re[%c1] : memref<8xf32>
  %im1 = memref.load %im[%c1] : memref<8xf32>
  %re5 = memref.load %re[%c5] : memref<8xf32>
  %im5 = memref.load %im[%c5] : memref<8xf32>
  %re3 = memref.load %re[%c3] : memref<8xf32>
  %im3 = memref.load %im[%c3] : memref<8xf32>
  %re7 = memref.load %re[%c7] : memref<8xf32>
  %im7 = memref.load %im[%c7] : memref<8xf32>
  %re0_1 = arith.addf %re0, %re4 : f32
  %im0_1 = arith.addf %im0, %im4 : f32
  %re1_1 = arith.subf %re0, %re4 : f32
  %im1_1 = arith.subf %im0, %im4 : f32
  %re2_1 = arith.addf %re2, %re6 : f32
  %im2_1 = arith.addf %im2, %im6 : f32
  %re3_1 = arith.subf %re2, %re6 : f32
  %im3_1 = arith.subf %im2, %im6 : f32
  %re4_1 = arith.addf %re1, %re5 : f32
  %im4_1 = arith.addf %im1, %im5 : f32
  %re5_1 = arith.subf %re1, %re5 : f32
  %im5_1 = arith.subf %im1, %im5 : f32
  %re6_1 = arith.addf %re3, %re7 : f32
  %im6_1 = arith.addf %im3, %im7 : f32
  %re7_1 = arith.subf %re3, %re7 : f32
  %im7_1 = arith.subf %im3, %im7 : f32
  %re0_2 = arith.addf %re0_1, %re2_1 : f32
  %im0_2 = arith.addf %im0_1, %im2_1 : f32
  %re2_2 = arith.subf %re0_1, %re2_1 : f32
  %im2_2 = arith.subf %im0_1, %im2_1 : f32
  %neg3_2 = arith.negf %re3_1 : f32
  %re1_2 = arith.addf %re1_1, %im3_1 : f32
  %im1_2 = arith.addf %im1_1, %neg3_2 : f32
  %re3_2 = arith.subf %re1_1, %im3_1 : f32
  %im3_2 = arith.subf %im1_1, %neg3_2 : f32
  %re4_2 = arith.addf %re4_1, %re6_1 : f32
  %im4_2 = arith.addf %im4_1, %im6_1 : f32
  %re6_2 = arith.subf %re4_1, %re6_1 : f32
  %im6_2 = arith.subf %im4_1, %im6_1 : f32
  %neg7_2 = arith.negf %re7_1 : f32
  %re5_2 = arith.addf %re5_1, %im7_1 : f32
  %im5_2 = arith.addf %im5_1, %neg7_2 : f32
  %re7_2 = arith.subf %re5_1, %im7_1 : f32
  %im7_2 = arith.subf %im5_1, %neg7_2 : f32
  %re0_3 = arith.addf %re0_2, %re4_2 : f32
  %im0_3 = arith.addf %im0_2, %im4_2 : f32
  %re4_3 = arith.subf %re0_2, %re4_2 : f32
  %im4_3 = arith.subf %im0_2, %im4_2 : f32
  %sum5_3 = arith.addf %re5_2, %im5_2 : f32
  %diff5_3 = arith.subf %im5_2, %re5_2 : f32
  %cos5_3 = arith.mulf %sum5_3, %root_half : f32
  %sin5_3 = arith.mulf %diff5_3, %root_half : f32
  %re1_3 = arith.addf %re1_2, %cos5_3 : f32
  %im1_3 = arith.addf %im1_2, %sin5_3 : f32
  %re5_3 = arith.subf %re1_2, %cos5_3 : f32
  %im5_3 = arith.subf %im1_2, %sin5_3 : f32
  %neg6_3 = arith.negf %re6_2 : f32
  %re2_3 = arith.addf %re2_2, %im6_2 : f32
  %im2_3 = arith.addf %im2_2, %neg6_3 : f32
  %re6_3 = arith.subf %re2_2, %im6_2 : f32
  %im6_3 = arith.subf %im2_2, %neg6_3 : f32
  %sum7_3 = arith.addf %re7_2, %im7_2 : f32
  %diff7_3 = arith.subf %im7_2, %re7_2 : f32
  %cos7_3 = arith.mulf %sum7_3, %root_half : f32
  %sin7_3 = arith.mulf %diff7_3, %root_half : f32
  %neg7_3 = arith.negf %cos7_3 : f32
  %re3_3 = arith.addf %re3_2, %sin7_3 : f32
  %im3_3 = arith.addf %im3_2, %neg7_3 : f32
  %re7_3 = arith.subf %re3_2, %sin7_3 : f32
  %im7_3 = arith.subf %im3_2, %neg7_3 : f32
  memref.store %re0_3, %re[%c0] : memref<8xf32>
  memref.store %im0_3, %im[%c0] : memref<8xf32>
  memref.store %re1_3, %re[%c1] : memref<8xf32>
  memref.store %im1_3, %im[%c1] : memref<8xf32>
  memref.store %re2_3, %re[%c2] : memref<8xf32>
  memref.store %im2_3, %im[%c2] : memref<8xf32>
  memref.store %re3_3, %re[%c3] : memref<8xf32>
  memref.store %im3_3, %im[%c3] : memref<8xf32>
  memref.store %re4_3, %re[%c4] : memref<8xf32>
  memref.store %im4_3, %im[%c4] : memref<8xf32>
  memref.store %re5_3, %re[%c5] : memref<8xf32>
  memref.store %im5_3, %im[%c5] : memref<8xf32>
  memref.store %re6_3, %re[%c6] : memref<8xf32>
  memref.store %im6_3, %im[%c6] : memref<8xf32>
  memref.store %re7_3, %re[%c7] : memref<8xf32>
  memref.store %im7_3, %im[%c7] : memref<8xf32>
  return
}
