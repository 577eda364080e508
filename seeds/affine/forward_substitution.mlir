// Solves a unit lower-triangular system, reading only the part below the diagonal.
func.func @forward_substitution(%lower: memref<5x5xf64>, %rhs: memref<5xf64>, %x: memref<5xf64>) {
  affine.for %i = 0 to 5 {
    %value = affine.load %rhs[%i] : memref<5xf64>
    affine.store %value, %x[%i] : memref<5xf64>
  }
  affine.for %i = 0 to 5 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      %coefficient = affine.load %lower[%i, %j] : memref<5x5xf64>
      %known = affine.load %x[%j] : memref<5xf64>
      %term = arith.mulf %coefficient, %known : f64
      %acc = affine.load %x[%i] : memref<5xf64>
      %reduced = arith.subf %acc, %term : f64
      affine.store %reduced, %x[%i] : memref<5xf64>
    }
  }
  return
}
