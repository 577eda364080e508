// Sorts eight signed integers in place with a binary heap and counts the swaps made in sifting.
func.func private @exchange(%data: memref<8xi32>, %i: index, %j: index) {
  %first = memref.load %data[%i] : memref<8xi32>
  %second = memref.load %data[%j] : memref<8xi32>
  memref.store %second, %data[%i] : memref<8xi32>
  memref.store %first, %data[%j] : memref<8xi32>
  return
}

func.func private @larger_of(%data: memref<8xi32>, %current: index, %child: index, %end: index) -> index {
  %inside = arith.cmpi ult, %child, %end : index
  %winner = scf.if %inside -> index {
    %held = memref.load %data[%current] : memref<8xi32>
    %rival = memref.load %data[%child] : memref<8xi32>
    %beats = arith.cmpi sgt, %rival, %held : i32
    %chosen = arith.select %beats, %child, %current : index
    scf.yield %chosen : index
  } else {
    scf.yield %current : index
  }
  return %winner : index
}

func.func private @sift_down(%data: memref<8xi32>, %start: index, %end: index) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %true = arith.constant true
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %last, %swaps, %stopped = scf.while (%node = %start, %count = %c0_i32, %active = %true) : (index, i32, i1) -> (index, i32, i1) {
    scf.condition(%active) %node, %count, %active : index, i32, i1
  } do {
  ^bb0(%node: index, %count: i32, %active: i1):
    %doubled = arith.muli %node, %c2 : index
    %left = arith.ori %doubled, %c1 : index
    %right = arith.addi %doubled, %c2 : index
    %partial = func.call @larger_of(%data, %node, %left, %end) : (memref<8xi32>, index, index, index) -> index
    %largest = func.call @larger_of(%data, %partial, %right, %end) : (memref<8xi32>, index, index, index) -> index
    %moved = arith.cmpi ne, %largest, %node : index
    %next_count = scf.if %moved -> i32 {
      func.call @exchange(%data, %node, %largest) : (memref<8xi32>, index, index) -> ()
      %more = arith.addi %count, %c1_i32 : i32
      scf.yield %more : i32
    } else {
      scf.yield %count : i32
    }
    scf.yield %largest, %next_count, %moved : index, i32, i1
  }
  return %swaps : i32
}

func.func @heap_sort(%data: memref<8xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %c7 = arith.constant 7 : index
  %built = scf.for %k = %c0 to %c4 step %c1 iter_args(%total = %c0_i32) -> (i32) {
    %node = arith.subi %c3, %k : index
    %swaps = func.call @sift_down(%data, %node, %c8) : (memref<8xi32>, index, index) -> i32
    %sum = arith.addi %total, %swaps : i32
    scf.yield %sum : i32
  }
  %root = memref.load %data[%c0] : memref<8xi32>
  %leaf = memref.load %data[%c7] : memref<8xi32>
  %is_heap = arith.cmpi sge, %root, %leaf : i32
  cf.assert %is_heap, "check failed"
  %work = scf.for %k = %c1 to %c8 step %c1 iter_args(%total = %built) -> (i32) {
    %end = arith.subi %c8, %k : index
    func.call @exchange(%data, %c0, %end) : (memref<8xi32>, index, index) -> ()
    %swaps = func.call @sift_down(%data, %c0, %end) : (memref<8xi32>, index, index) -> i32
    %sum = arith.addi %total, %swaps : i32
    scf.yield %sum : i32
  }
  return %work : i32
}
