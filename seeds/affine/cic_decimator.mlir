// A cascaded integrator-comb filter: three running sums, then every third sample through two differences.
func.func @cic_decimator(%input: memref<12xi8>, %sums: memref<3xi32>, %output: memref<4xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %smooth = memref.alloca() : memref<12xi32>
  %kept = memref.alloca() : memref<5xi32>
  %slopes = memref.alloca() : memref<5xi32>
  affine.for %n = 0 to 12 {
    %sample = affine.load %input[%n] : memref<12xi8>
    %wide = arith.extsi %sample : i8 to i32
    %first_old = affine.load %sums[0] : memref<3xi32>
    %first_new = arith.addi %first_old, %wide : i32
    affine.store %first_new, %sums[0] : memref<3xi32>
    %first = affine.load %sums[0] : memref<3xi32>
    %second_old = affine.load %sums[1] : memref<3xi32>
    %second_new = arith.addi %second_old, %first : i32
    affine.store %second_new, %sums[1] : memref<3xi32>
    %second = affine.load %sums[1] : memref<3xi32>
    %third_old = affine.load %sums[2] : memref<3xi32>
    %third_new = arith.addi %third_old, %second : i32
    affine.store %third_new, %sums[2] : memref<3xi32>
    %third = affine.load %sums[2] : memref<3xi32>
    affine.store %third, %smooth[%n] : memref<12xi32>
  }
  affine.store %c0_i32, %kept[0] : memref<5xi32>
  affine.store %c0_i32, %slopes[0] : memref<5xi32>
  affine.for %n = 2 to 12 step 3 {
    %sample = affine.load %smooth[%n] : memref<12xi32>
    affine.store %sample, %kept[%n floordiv 3 + 1] : memref<5xi32>
  }
  affine.for %k = 0 to 4 {
    %now = affine.load %kept[%k + 1] : memref<5xi32>
    %earlier = affine.load %kept[%k] : memref<5xi32>
    %slope = arith.subi %now, %earlier : i32
    affine.store %slope, %slopes[%k + 1] : memref<5xi32>
    %latest = affine.load %slopes[%k + 1] : memref<5xi32>
    %previous = affine.load %slopes[%k] : memref<5xi32>
    %bend = arith.subi %latest, %previous : i32
    affine.store %bend, %output[%k] : memref<4xi32>
  }
  return
}
