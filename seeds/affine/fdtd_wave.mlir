// Three leapfrog steps of a 1-D electromagnetic wave, with a source at the left edge.
func.func @fdtd_wave(%electric: memref<8xf32>, %magnetic: memref<8xf32>, %source: memref<3xf32>) {
  %half = arith.constant 0.5 : f32
  affine.for %t = 0 to 3 {
    %pulse = affine.load %source[%t] : memref<3xf32>
    affine.store %pulse, %electric[0] : memref<8xf32>
    affine.for %i = 0 to 7 {
      %right = affine.load %electric[%i + 1] : memref<8xf32>
      %here = affine.load %electric[%i] : memref<8xf32>
      %curl = arith.subf %right, %here : f32
      %change = arith.mulf %curl, %half : f32
      %old = affine.load %magnetic[%i] : memref<8xf32>
      %new = arith.addf %old, %change : f32
      affine.store %new, %magnetic[%i] : memref<8xf32>
    }
    affine.for %i = 0 to 7 {
      %right = affine.load %magnetic[%i + 1] : memref<8xf32>
      %here = affine.load %magnetic[%i] : memref<8xf32>
      %curl = arith.subf %right, %here : f32
      %change = arith.mulf %curl, %half : f32
      %old = affine.load %electric[%i + 1] : memref<8xf32>
      %new = arith.addf %old, %change : f32
      affine.store %new, %electric[%i + 1] : memref<8xf32>
    }
  }
  return
}
