// Applies gamma 2 or gamma 1/2 to an unsigned byte, blended by a signed strength.
func.func @gamma_curve(%pixel: i8, %strength: i8) -> i8 {
  %f255 = arith.constant 255.0 : f32
  %f128 = arith.constant 128.0 : f32
  %c0_i8 = arith.constant 0 : i8
  %half = arith.constant 0.5 : f32
  %level = arith.uitofp %pixel : i8 to f32
  %unit = arith.divf %level, %f255 : f32
  %bright = math.sqrt %unit : f32
  %dark = arith.mulf %unit, %unit : f32
  %signed = arith.sitofp %strength : i8 to f32
  %amount = arith.divf %signed, %f128 : f32
  %weight = math.absf %amount : f32
  %darken = arith.cmpi slt, %strength, %c0_i8 : i8
  %target = arith.select %darken, %dark, %bright : f32
  %gap = arith.subf %target, %unit : f32
  %change = arith.mulf %gap, %weight : f32
  %blended = arith.addf %unit, %change : f32
  %scaled = arith.mulf %blended, %f255 : f32
  %biased = arith.addf %scaled, %half : f32
  %whole = math.floor %biased : f32
  %capped = arith.minimumf %whole, %f255 : f32
  %code = arith.fptosi %capped : f32 to i32
  %result = arith.trunci %code : i32 to i8
  return %result : i8
}
