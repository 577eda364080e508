// Counts the connected components of eight nodes, given six edges, and labels each by its least
// node.
func.func private @find(%parents: memref<8xindex>, %node: index) -> index {
  %root = scf.while (%at = %node) : (index) -> (index) {
    %parent = memref.load %parents[%at] : memref<8xindex>
    %more = arith.cmpi ne, %parent, %at : index
    scf.condition(%more) %at : index
  } do {
  ^bb0(%at: index):
    %parent = memref.load %parents[%at] : memref<8xindex>
    scf.yield %parent : index
  }
  return %root : index
}

func.func private @join_roots(%parents: memref<8xindex>, %a: index, %b: index) -> i1 {
  %low = arith.minui %a, %b : index
  %high = arith.maxui %a, %b : index
  memref.store %low, %parents[%high] : memref<8xindex>
  %merged = arith.cmpi ne, %a, %b : index
  return %merged : i1
}

func.func @union_find(%edges: memref<6x2xi8>, %labels: memref<8xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %c8_i32 = arith.constant 8 : i32
  %c6 = arith.constant 6 : index
  %c7_i8 = arith.constant 7 : i8
  %parents = memref.alloca() : memref<8xindex>
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %i, %parents[%i] : memref<8xindex>
  }
  %components = scf.for %e = %c0 to %c6 step %c1 iter_args(%count = %c8_i32) -> (i32) {
    %from = memref.load %edges[%e, %c0] : memref<6x2xi8>
    %to = memref.load %edges[%e, %c1] : memref<6x2xi8>
    %from_bits = arith.andi %from, %c7_i8 : i8
    %to_bits = arith.andi %to, %c7_i8 : i8
    %u = arith.index_cast %from_bits : i8 to index
    %v = arith.index_cast %to_bits : i8 to index
    %u_root = func.call @find(%parents, %u) : (memref<8xindex>, index) -> index
    %v_root = func.call @find(%parents, %v) : (memref<8xindex>, index) -> index
    %merged = func.call @join_roots(%parents, %u_root, %v_root) : (memref<8xindex>, index, index) -> i1
    %fewer = arith.extui %merged : i1 to i32
    %next = arith.subi %count, %fewer : i32
    scf.yield %next : i32
  }
  scf.for %i = %c0 to %c8 step %c1 {
    %root = func.call @find(%parents, %i) : (memref<8xindex>, index) -> index
    %label = arith.index_cast %root : index to i32
    memref.store %label, %labels[%i] : memref<8xi32>
  }
  return %components : i32
}
