// Fills a pool from a four-word xorshift generator whose state lives in memory, then folds pairs together.
func.func @xorshift_pool(%state: memref<4xi32>, %pool: memref<6xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %c8_i32 = arith.constant 8 : i32
  %c11_i32 = arith.constant 11 : i32
  %c19_i32 = arith.constant 19 : i32
  scf.for %n = %c0 to %c6 step %c1 {
    %oldest = memref.load %state[%c0] : memref<4xi32>
    %older = memref.load %state[%c1] : memref<4xi32>
    memref.store %older, %state[%c0] : memref<4xi32>
    %newer = memref.load %state[%c2] : memref<4xi32>
    memref.store %newer, %state[%c1] : memref<4xi32>
    %newest = memref.load %state[%c3] : memref<4xi32>
    memref.store %newest, %state[%c2] : memref<4xi32>
    %raised = arith.shli %oldest, %c11_i32 : i32
    %spread = arith.xori %oldest, %raised : i32
    %lowered = arith.shrui %spread, %c8_i32 : i32
    %mixed = arith.xori %spread, %lowered : i32
    %top = arith.shrui %newest, %c19_i32 : i32
    %folded = arith.xori %newest, %top : i32
    %fresh = arith.xori %folded, %mixed : i32
    memref.store %fresh, %state[%c3] : memref<4xi32>
    %drawn = memref.load %state[%c3] : memref<4xi32>
    memref.store %drawn, %pool[%n] : memref<6xi32>
  }
  scf.for %n = %c0 to %c5 step %c2 {
    %next = arith.addi %n, %c1 : index
    %first = memref.load %pool[%n] : memref<6xi32>
    %second = memref.load %pool[%next] : memref<6xi32>
    %sum = arith.addi %first, %second : i32
    memref.store %sum, %pool[%n] : memref<6xi32>
    %updated = memref.load %pool[%n] : memref<6xi32>
    %twisted = arith.xori %updated, %second : i32
    memref.store %twisted, %pool[%next] : memref<6xi32>
  }
  return
}
