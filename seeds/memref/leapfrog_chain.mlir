// Two leapfrog steps of a chain of integer masses on springs, whose two ends stay fixed.
func.func @leapfrog_chain(%positions: memref<8xi32>, %speeds: memref<8xi32>, %constants: memref<2xi32>, %energy: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %c0_i32 = arith.constant 0 : i32
  %c2_i32 = arith.constant 2 : i32
  %forces = memref.alloca() : memref<8xi32>
  scf.for %tick = %c0 to %c2 step %c1 {
    memref.store %c0_i32, %energy[%c0] : memref<1xi32>
    scf.for %i = %c1 to %c7 step %c1 {
      %before = arith.subi %i, %c1 : index
      %after = arith.addi %i, %c1 : index
      %left = memref.load %positions[%before] : memref<8xi32>
      %own = memref.load %positions[%i] : memref<8xi32>
      %right = memref.load %positions[%after] : memref<8xi32>
      %stiffness = memref.load %constants[%c0] : memref<2xi32>
      %pull_left = arith.subi %left, %own : i32
      %pull_right = arith.subi %right, %own : i32
      %pull = arith.addi %pull_left, %pull_right : i32
      %force = arith.muli %pull, %stiffness : i32
      memref.store %force, %forces[%i] : memref<8xi32>
      %push = memref.load %forces[%i] : memref<8xi32>
      %gravity = memref.load %constants[%c1] : memref<2xi32>
      %speed = memref.load %speeds[%i] : memref<8xi32>
      %net = arith.subi %push, %gravity : i32
      %faster = arith.addi %speed, %net : i32
      memref.store %faster, %speeds[%i] : memref<8xi32>
    }
    scf.for %i = %c1 to %c7 step %c1 {
      %speed = memref.load %speeds[%i] : memref<8xi32>
      %own = memref.load %positions[%i] : memref<8xi32>
      %travel = arith.shrsi %speed, %c2_i32 : i32
      %moved = arith.addi %own, %travel : i32
      memref.store %moved, %positions[%i] : memref<8xi32>
    }
    scf.for %i = %c1 to %c7 step %c1 {
      %speed = memref.load %speeds[%i] : memref<8xi32>
      %square = arith.muli %speed, %speed : i32
      %so_far = memref.load %energy[%c0] : memref<1xi32>
      %total = arith.addi %so_far, %square : i32
      memref.store %total, %energy[%c0] : memref<1xi32>
    }
  }
  return
}
