// Converts sixteenths of a degree Celsius to whole degrees Fahrenheit within the sensor's range,
// and to whole kelvins.
func.func @celsius_to_fahrenheit(%reading: i16) -> (i32, i32) {
  %cm880_i32 = arith.constant -880 : i32
  %c2000_i32 = arith.constant 2000 : i32
  %c9_i32 = arith.constant 9 : i32
  %c5_i32 = arith.constant 5 : i32
  %c512_i32 = arith.constant 512 : i32
  %c8_i32 = arith.constant 8 : i32
  %c4_i32 = arith.constant 4 : i32
  %c4370_i32 = arith.constant 4370 : i32
  %c16_i32 = arith.constant 16 : i32
  %c0_i32 = arith.constant 0 : i32
  %raw = arith.extsi %reading : i16 to i32
  %floor = arith.maxsi %raw, %cm880_i32 : i32
  %limited = arith.minsi %floor, %c2000_i32 : i32
  %ninefold = arith.muli %limited, %c9_i32 : i32
  %scaled = arith.divsi %ninefold, %c5_i32 : i32
  %offset = arith.addi %scaled, %c512_i32 : i32
  %rounded = arith.addi %offset, %c8_i32 : i32
  %fahrenheit = arith.shrsi %rounded, %c4_i32 : i32
  %absolute = arith.addi %limited, %c4370_i32 : i32
  %kelvin = arith.divsi %absolute, %c16_i32 : i32
  %physical = arith.maxsi %kelvin, %c0_i32 : i32
  return %fahrenheit, %physical : i32, i32
}
