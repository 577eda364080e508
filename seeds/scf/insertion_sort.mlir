// Sorts seven signed integers in place by insertion.
func.func @insertion_sort(%data: memref<7xi32>) {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c0 = arith.constant 0 : index
  %false = arith.constant false
  %c3 = arith.constant 3 : index
  scf.for %i = %c1 to %c7 step %c1 {
    %key = memref.load %data[%i] : memref<7xi32>
    %slot = scf.while (%j = %i) : (index) -> (index) {
      %inside = arith.cmpi sgt, %j, %c0 : index
      %move = scf.if %inside -> i1 {
        %before = arith.subi %j, %c1 : index
        %previous = memref.load %data[%before] : memref<7xi32>
        %larger = arith.cmpi sgt, %previous, %key : i32
        scf.yield %larger : i1
      } else {
        scf.yield %false : i1
      }
      scf.condition(%move) %j : index
    } do {
    ^bb0(%j: index):
      %before = arith.subi %j, %c1 : index
      %previous = memref.load %data[%before] : memref<7xi32>
      memref.store %previous, %data[%j] : memref<7xi32>
      scf.yield %before : index
    }
    memref.store %key, %data[%slot] : memref<7xi32>
  }
  %first = memref.load %data[%c0] : memref<7xi32>
  %middle = memref.load %data[%c3] : memref<7xi32>
  %ordered = arith.cmpi sle, %first, %middle : i32
  cf.assert %ordered, "check failed"
  return
}
