// Simpson's rule with eight intervals for a cubic polynomial between two limits.
func.func private @evaluate(%coefficients: tensor<4xf64>, %x: f64) -> f64 {
  %zero_f64 = arith.constant 0.0 : f64
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %value = scf.for %k = %c0 to %c4 step %c1 iter_args(%acc = %zero_f64) -> (f64) {
    %coefficient = tensor.extract %coefficients[%k] : tensor<4xf64>
    %scaled = arith.mulf %acc, %x : f64
    %next = arith.addf %scaled, %coefficient : f64
    scf.yield %next : f64
  }
  return %value : f64
}

func.func private @node(%start: f64, %width: f64, %i: index) -> f64 {
  %count = arith.index_cast %i : index to i32
  %steps = arith.sitofp %count : i32 to f64
  %offset = arith.mulf %steps, %width : f64
  %x = arith.addf %start, %offset : f64
  return %x : f64
}

func.func @simpson_polynomial(%coefficients: tensor<4xf64>, %from: f64, %to: f64) -> f64 {
  %eight_f64 = arith.constant 8.0 : f64
  %zero_f64 = arith.constant 0.0 : f64
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c2 = arith.constant 2 : index
  %four_f64 = arith.constant 4.0 : f64
  %two_f64 = arith.constant 2.0 : f64
  %three_f64 = arith.constant 3.0 : f64
  %span = arith.subf %to, %from : f64
  %width = arith.divf %span, %eight_f64 : f64
  %odd = scf.for %i = %c1 to %c8 step %c2 iter_args(%acc = %zero_f64) -> (f64) {
    %x = func.call @node(%from, %width, %i) : (f64, f64, index) -> f64
    %y = func.call @evaluate(%coefficients, %x) : (tensor<4xf64>, f64) -> f64
    %sum = arith.addf %acc, %y : f64
    scf.yield %sum : f64
  }
  %even = scf.for %i = %c2 to %c8 step %c2 iter_args(%acc = %zero_f64) -> (f64) {
    %x = func.call @node(%from, %width, %i) : (f64, f64, index) -> f64
    %y = func.call @evaluate(%coefficients, %x) : (tensor<4xf64>, f64) -> f64
    %sum = arith.addf %acc, %y : f64
    scf.yield %sum : f64
  }
  %first = call @evaluate(%coefficients, %from) : (tensor<4xf64>, f64) -> f64
  %last = call @evaluate(%coefficients, %to) : (tensor<4xf64>, f64) -> f64
  %ends = arith.addf %first, %last : f64
  %odd_part = arith.mulf %odd, %four_f64 : f64
  %even_part = arith.mulf %even, %two_f64 : f64
  %inner = arith.addf %odd_part, %even_part : f64
  %total = arith.addf %ends, %inner : f64
  %scaled = arith.mulf %total, %width : f64
  %area = arith.divf %scaled, %three_f64 : f64
  return %area : f64
}
