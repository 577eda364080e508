// y = alpha * x + y on seven elements, four lanes at a time with a masked tail.
func.func @masked_axpy(%alpha: f32, %x: memref<7xf32>, %y: memref<7xf32>) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c4 = arith.constant 4 : index
  %scale = vector.broadcast %alpha : f32 to vector<4xf32>
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  scf.for %i = %c0 to %c7 step %c4 {
    %remaining = arith.subi %c7, %i : index
    %mask = vector.create_mask %remaining : vector<4xi1>
    %xs = vector.maskedload %x[%i], %mask, %zeros : memref<7xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    %ys = vector.maskedload %y[%i], %mask, %zeros : memref<7xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    %scaled = arith.mulf %scale, %xs : vector<4xf32>
    %sum = arith.addf %scaled, %ys : vector<4xf32>
    vector.maskedstore %y[%i], %mask, %sum : memref<7xf32>, vector<4xi1>, vector<4xf32>
  }
  return
}
