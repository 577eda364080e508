// Sorts eight signed lanes with a bitonic network and returns their positions too.
func.func @bitonic_sort(%keys0: vector<8xi16>) -> (vector<8xi16>, vector<8xi8>) {
  %places0 = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7]> : vector<8xi8>
  %partners0 = vector.shuffle %keys0, %keys0 [1, 0, 3, 2, 5, 4, 7, 6] : vector<8xi16>, vector<8xi16>
  %their_places0 = vector.shuffle %places0, %places0 [1, 0, 3, 2, 5, 4, 7, 6] : vector<8xi8>, vector<8xi8>
  %low0 = arith.minsi %keys0, %partners0 : vector<8xi16>
  %high0 = arith.maxsi %keys0, %partners0 : vector<8xi16>
  %keys1 = vector.shuffle %low0, %high0 [0, 9, 10, 3, 4, 13, 14, 7] : vector<8xi16>, vector<8xi16>
  %stayed0 = arith.cmpi eq, %keys1, %keys0 : vector<8xi16>
  %places1 = arith.select %stayed0, %places0, %their_places0 : vector<8xi1>, vector<8xi8>
  %partners1 = vector.shuffle %keys1, %keys1 [2, 3, 0, 1, 6, 7, 4, 5] : vector<8xi16>, vector<8xi16>
  %their_places1 = vector.shuffle %places1, %places1 [2, 3, 0, 1, 6, 7, 4, 5] : vector<8xi8>, vector<8xi8>
  %low1 = arith.minsi %keys1, %partners1 : vector<8xi16>
  %high1 = arith.maxsi %keys1, %partners1 : vector<8xi16>
  %keys2 = vector.shuffle %low1, %high1 [0, 1, 10, 11, 12, 13, 6, 7] : vector<8xi16>, vector<8xi16>
  %stayed1 = arith.cmpi eq, %keys2, %keys1 : vector<8xi16>
  %places2 = arith.select %stayed1, %places1, %their_places1 : vector<8xi1>, vector<8xi8>
  %partners2 = vector.shuffle %keys2, %keys2 [1, 0, 3, 2, 5, 4, 7, 6] : vector<8xi16>, vector<8xi16>
  %their_places2 = vector.shuffle %places2, %places2 [1, 0, 3, 2, 5, 4, 7, 6] : vector<8xi8>, vector<8xi8>
  %low2 = arith.minsi %keys2, %partners2 : vector<8xi16>
  %high2 = arith.maxsi %keys2, %partners2 : vector<8xi16>
  %keys3 = vector.shuffle %low2, %high2 [0, 9, 2, 11, 12, 5, 14, 7] : vector<8xi16>, vector<8xi16>
  %stayed2 = arith.cmpi eq, %keys3, %keys2 : vector<8xi16>
  %places3 = arith.select %stayed2, %places2, %their_places2 : vector<8xi1>, vector<8xi8>
  %partners3 = vector.shuffle %keys3, %keys3 [4, 5, 6, 7, 0, 1, 2, 3] : vector<8xi16>, vector<8xi16>
  %their_places3 = vector.shuffle %places3, %places3 [4, 5, 6, 7, 0, 1, 2, 3] : vector<8xi8>, vector<8xi8>
  %low3 = arith.minsi %keys3, %partners3 : vector<8xi16>
  %high3 = arith.maxsi %keys3, %partners3 : vector<8xi16>
  %keys4 = vector.shuffle %low3, %high3 [0, 1, 2, 3, 12, 13, 14, 15] : vector<8xi16>, vector<8xi16>
  %stayed3 = arith.cmpi eq, %keys4, %keys3 : vector<8xi16>
  %places4 = arith.select %stayed3, %places3, %their_places3 : vector<8xi1>, vector<8xi8>
  %partners4 = vector.shuffle %keys4, %keys4 [2, 3, 0, 1, 6, 7, 4, 5] : vector<8xi16>, vector<8xi16>
  %their_places4 = vector.shuffle %places4, %places4 [2, 3, 0, 1, 6, 7, 4, 5] : vector<8xi8>, vector<8xi8>
  %low4 = arith.minsi %keys4, %partners4 : vector<8xi16>
  %high4 = arith.maxsi %keys4, %partners4 : vector<8xi16>
  %keys5 = vector.shuffle %low4, %high4 [0, 1, 10, 11, 4, 5, 14, 15] : vector<8xi16>, vector<8xi16>
  %stayed4 = arith.cmpi eq, %keys5, %keys4 : vector<8xi16>
  %places5 = arith.select %stayed4, %places4, %their_places4 : vector<8xi1>, vector<8xi8>
  %partners5 = vector.shuffle %keys5, %keys5 [1, 0, 3, 2, 5, 4, 7, 6] : vector<8xi16>, vector<8xi16>
  %their_places5 = vector.shuffle %places5, %places5 [1, 0, 3, 2, 5, 4, 7, 6] : vector<8xi8>, vector<8xi8>
  %low5 = arith.minsi %keys5, %partners5 : vector<8xi16>
  %high5 = arith.maxsi %keys5, %partners5 : vector<8xi16>
  %keys6 = vector.shuffle %low5, %high5 [0, 9, 2, 11, 4, 13, 6, 15] : vector<8xi16>, vector<8xi16>
  %stayed5 = arith.cmpi eq, %keys6, %keys5 : vector<8xi16>
  %places6 = arith.select %stayed5, %places5, %their_places5 : vector<8xi1>, vector<8xi8>
  %first = vector.extract %keys6[0] : i16 from vector<8xi16>
  %least = vector.reduction <minsi>, %keys0 : vector<8xi16> into i16
  %same = arith.cmpi eq, %first, %least : i16
  cf.assert %same, "check failed"
  return %keys6, %places6 : vector<8xi16>, vector<8xi8>
}
