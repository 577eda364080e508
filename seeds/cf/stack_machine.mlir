// Runs eight one-byte instructions on an accumulator and a register: add, subtract, swap or skip.
func.func @stack_machine(%program: tensor<8xi8>, %input: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %c8 = arith.constant 8 : index
  %c3_i32 = arith.constant 3 : i32
  %c2_i32 = arith.constant 2 : i32
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0_i32 = arith.constant 0 : i32
  cf.br ^fetch(%c0, %input, %c1_i32 : index, i32, i32)
^fetch(%pc: index, %acc: i32, %reg: i32):
  %running = arith.cmpi ult, %pc, %c8 : index
  cf.cond_br %running, ^decode, ^halt
^decode:
  %byte = tensor.extract %program[%pc] : tensor<8xi8>
  %word = arith.extsi %byte : i8 to i32
  %opcode = arith.andi %word, %c3_i32 : i32
  %operand = arith.shrsi %word, %c2_i32 : i32
  %next = arith.addi %pc, %c1 : index
  cf.switch %opcode : i32, [
    default: ^skip,
    0: ^add,
    1: ^subtract,
    2: ^swap
  ]
^add:
  %sum = arith.addi %acc, %operand : i32
  cf.br ^fetch(%next, %sum, %reg : index, i32, i32)
^subtract:
  %scaled = arith.muli %reg, %operand : i32
  %difference = arith.subi %acc, %scaled : i32
  cf.br ^fetch(%next, %difference, %reg : index, i32, i32)
^swap:
  cf.br ^fetch(%next, %reg, %acc : index, i32, i32)
^skip:
  %after = arith.addi %pc, %c2 : index
  %negative = arith.cmpi slt, %acc, %c0_i32 : i32
  cf.cond_br %negative, ^fetch(%after, %acc, %reg : index, i32, i32), ^fetch(%next, %acc, %reg : index, i32, i32)
^halt:
  return %acc, %reg : i32, i32
}
