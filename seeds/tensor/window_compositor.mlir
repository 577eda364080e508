// Paints a shaded title bar, two overlapping windows and a cursor onto a screen.
func.func @window_compositor(%screen: tensor<6x6xi32>, %shades: tensor<6xi32>, %back: tensor<3x3xi32>, %front: tensor<2x3xi32>, %ink: i32) -> tensor<6x6xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %cm1_i32 = arith.constant -1 : i32
  %theme_init = tensor.empty() : tensor<6x6xi32>
  %theme = linalg.broadcast ins(%shades : tensor<6xi32>) outs(%theme_init : tensor<6x6xi32>) dimensions = [0]
  %title = tensor.extract_slice %theme[0, 0] [1, 6] [1, 1] : tensor<6x6xi32> to tensor<1x6xi32>
  %shadow = tensor.extract_slice %theme[2, 1] [3, 3] [1, 1] : tensor<6x6xi32> to tensor<3x3xi32>
  %tray = tensor.extract_slice %theme[5, 0] [1, 3] [1, 1] : tensor<6x6xi32> to tensor<1x3xi32>
  %outline = arith.xori %ink, %cm1_i32 : i32
  %with_title = tensor.insert_slice %title into %screen[0, 0] [1, 6] [1, 1] : tensor<1x6xi32> into tensor<6x6xi32>
  %with_shadow = tensor.insert_slice %shadow into %with_title[2, 1] [3, 3] [1, 1] : tensor<3x3xi32> into tensor<6x6xi32>
  %with_back = tensor.insert_slice %back into %with_shadow[1, 0] [3, 3] [1, 1] : tensor<3x3xi32> into tensor<6x6xi32>
  %with_front = tensor.insert_slice %front into %with_back[3, 2] [2, 3] [1, 1] : tensor<2x3xi32> into tensor<6x6xi32>
  %with_tray = tensor.insert_slice %tray into %with_front[5, 3] [1, 3] [1, 1] : tensor<1x3xi32> into tensor<6x6xi32>
  %with_tip = tensor.insert %ink into %with_tray[%c3, %c1] : tensor<6x6xi32>
  %with_cursor = tensor.insert %outline into %with_tip[%c4, %c1] : tensor<6x6xi32>
  return %with_cursor : tensor<6x6xi32>
}
