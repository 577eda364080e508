// Whether a point lies in a triangle with a corner at the origin, and twice the triangle's area.
func.func private @cross(%ax: i32, %ay: i32, %bx: i32, %by: i32) -> i32 {
  %first = arith.muli %ax, %by : i32
  %second = arith.muli %ay, %bx : i32
  %area = arith.subi %first, %second : i32
  return %area : i32
}

func.func private @same_side(%a: i32, %b: i32) -> i1 {
  %c0_i32 = arith.constant 0 : i32
  %signs = arith.xori %a, %b : i32
  %agree = arith.cmpi sge, %signs, %c0_i32 : i32
  %a_zero = arith.cmpi eq, %a, %c0_i32 : i32
  %b_zero = arith.cmpi eq, %b, %c0_i32 : i32
  %on_edge = arith.ori %a_zero, %b_zero : i1
  %result = arith.ori %agree, %on_edge : i1
  return %result : i1
}

func.func @point_in_triangle(%point_x: i8, %point_y: i8, %first_x: i8, %first_y: i8, %second_x: i8, %second_y: i8) -> (i1, i32) {
  %c0_i32 = arith.constant 0 : i32
  %px = arith.extsi %point_x : i8 to i32
  %py = arith.extsi %point_y : i8 to i32
  %ax = arith.extsi %first_x : i8 to i32
  %ay = arith.extsi %first_y : i8 to i32
  %bx = arith.extsi %second_x : i8 to i32
  %by = arith.extsi %second_y : i8 to i32
  %whole = call @cross(%ax, %ay, %bx, %by) : (i32, i32, i32, i32) -> i32
  %u = call @cross(%px, %py, %bx, %by) : (i32, i32, i32, i32) -> i32
  %v = call @cross(%ax, %ay, %px, %py) : (i32, i32, i32, i32) -> i32
  %both = arith.addi %u, %v : i32
  %w = arith.subi %whole, %both : i32
  %u_inside = call @same_side(%u, %whole) : (i32, i32) -> i1
  %v_inside = call @same_side(%v, %whole) : (i32, i32) -> i1
  %w_inside = call @same_side(%w, %whole) : (i32, i32) -> i1
  %partial = arith.andi %u_inside, %v_inside : i1
  %within = arith.andi %partial, %w_inside : i1
  %proper = arith.cmpi ne, %whole, %c0_i32 : i32
  %inside = arith.andi %within, %proper : i1
  %area = math.absi %whole : i32
  return %inside, %area : i1, i32
}
