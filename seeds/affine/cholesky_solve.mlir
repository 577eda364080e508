// Solves (a * transpose(a) + identity) * x = b in place of b, by Cholesky factorisation.
func.func @cholesky_solve(%a: memref<4x3xf64>, %b: memref<4xf64>) {
  %zero_f64 = arith.constant 0.0 : f64
  %one_f64 = arith.constant 1.0 : f64
  %l = memref.alloca() : memref<4x4xf64>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %dot = affine.for %k = 0 to 3 iter_args(%acc = %zero_f64) -> (f64) {
        %left = affine.load %a[%i, %k] : memref<4x3xf64>
        %right = affine.load %a[%j, %k] : memref<4x3xf64>
        %term = arith.mulf %left, %right : f64
        %sum = arith.addf %acc, %term : f64
        affine.yield %sum : f64
      }
      affine.store %dot, %l[%i, %j] : memref<4x4xf64>
    }
  }
  affine.for %i = 0 to 4 {
    %diagonal = affine.load %l[%i, %i] : memref<4x4xf64>
    %raised = arith.addf %diagonal, %one_f64 : f64
    affine.store %raised, %l[%i, %i] : memref<4x4xf64>
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      %entry = affine.load %l[%i, %j] : memref<4x4xf64>
      %rest = affine.for %k = 0 to affine_map<(j) -> (j)>(%j) iter_args(%acc = %entry) -> (f64) {
        %left = affine.load %l[%i, %k] : memref<4x4xf64>
        %right = affine.load %l[%j, %k] : memref<4x4xf64>
        %term = arith.mulf %left, %right : f64
        %less = arith.subf %acc, %term : f64
        affine.yield %less : f64
      }
      %pivot = affine.load %l[%j, %j] : memref<4x4xf64>
      %factor = arith.divf %rest, %pivot : f64
      affine.store %factor, %l[%i, %j] : memref<4x4xf64>
    }
    %diagonal = affine.load %l[%i, %i] : memref<4x4xf64>
    %square = affine.for %k = 0 to affine_map<(i) -> (i)>(%i) iter_args(%acc = %diagonal) -> (f64) {
      %factor = affine.load %l[%i, %k] : memref<4x4xf64>
      %term = arith.mulf %factor, %factor : f64
      %less = arith.subf %acc, %term : f64
      affine.yield %less : f64
    }
    %root = math.sqrt %square : f64
    affine.store %root, %l[%i, %i] : memref<4x4xf64>
  }
  affine.for %i = 0 to 4 {
    %value = affine.load %b[%i] : memref<4xf64>
    %rest = affine.for %j = 0 to affine_map<(i) -> (i)>(%i) iter_args(%acc = %value) -> (f64) {
      %factor = affine.load %l[%i, %j] : memref<4x4xf64>
      %known = affine.load %b[%j] : memref<4xf64>
      %term = arith.mulf %factor, %known : f64
      %less = arith.subf %acc, %term : f64
      affine.yield %less : f64
    }
    %pivot = affine.load %l[%i, %i] : memref<4x4xf64>
    %solved = arith.divf %rest, %pivot : f64
    affine.store %solved, %b[%i] : memref<4xf64>
  }
  affine.for %r = 0 to 4 {
    %value = affine.load %b[3 - %r] : memref<4xf64>
    %rest = affine.for %j = affine_map<(r) -> (4 - r)>(%r) to 4 iter_args(%acc = %value) -> (f64) {
      %factor = affine.load %l[%j, 3 - %r] : memref<4x4xf64>
      %known = affine.load %b[%j] : memref<4xf64>
      %term = arith.mulf %factor, %known : f64
      %less = arith.subf %acc, %term : f64
      affine.yield %less : f64
    }
    %pivot = affine.load %l[3 - %r, 3 - %r] : memref<4x4xf64>
    %solved = arith.divf %rest, %pivot : f64
    affine.store %solved, %b[3 - %r] : memref<4xf64>
  }
  return
}
