// The detail that 2x2 average pooling loses: the image less its pooled copy, tiled back to size.
func.func @average_pool_upsample(%image: tensor<1x4x6x1xf32>) -> tensor<1x4x6x1xf32> {
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %spread = tosa.const_shape {values = dense<[2, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %repeats = tosa.const_shape {values = dense<[1, 2, 1, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %full = tosa.const_shape {values = dense<[1, 4, 6, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %pooled = tosa.avg_pool2d %image, %zp, %zp {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x6x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x3x1xf32>
  %cells = tosa.reshape %pooled, %spread : (tensor<1x2x3x1xf32>, !tosa.shape<4>) -> tensor<2x1x3x1xf32>
  %tiled = tosa.tile %cells, %repeats : (tensor<2x1x3x1xf32>, !tosa.shape<4>) -> tensor<2x2x3x2xf32>
  %coarse = tosa.reshape %tiled, %full : (tensor<2x2x3x2xf32>, !tosa.shape<4>) -> tensor<1x4x6x1xf32>
  %detail = tosa.sub %image, %coarse : (tensor<1x4x6x1xf32>, tensor<1x4x6x1xf32>) -> tensor<1x4x6x1xf32>
  return %detail : tensor<1x4x6x1xf32>
}
