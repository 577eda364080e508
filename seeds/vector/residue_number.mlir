// The residues of an unsigned word modulo 7, 11, 13 and 15, and the number they determine
// modulo 15015.
func.func @residue_number(%number: i16) -> (vector<4xi32>, i32) {
  %c15015_i32 = arith.constant 15015 : i32
  %moduli = arith.constant dense<[7, 11, 13, 15]> : vector<4xi32>
  %basis = arith.constant dense<[10725, 1365, 6930, 11011]> : vector<4xi32>
  %n = arith.extui %number : i16 to i32
  %lanes = vector.broadcast %n : i32 to vector<4xi32>
  %residues = arith.remsi %lanes, %moduli : vector<4xi32>
  %terms = arith.muli %residues, %basis : vector<4xi32>
  %total = vector.reduction <add>, %terms : vector<4xi32> into i32
  %rebuilt = arith.remui %total, %c15015_i32 : i32
  %no_larger = arith.cmpi sle, %rebuilt, %n : i32
  cf.assert %no_larger, "check failed"
  return %residues, %rebuilt : vector<4xi32>, i32
}
