// Scales each column of a table with any number of rows by its largest magnitude.
func.func @standardise_columns(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %c0 = arith.constant 0 : index
  %eighth = arith.constant 0.125 : f32
  %rows = tensor.dim %x, %c0 : tensor<?x3xf32>
  %floor_empty = tensor.empty() : tensor<3xf32>
  %floor = linalg.fill ins(%eighth : f32) outs(%floor_empty : tensor<3xf32>) -> tensor<3xf32>
  %peaks = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%x : tensor<?x3xf32>) outs(%floor : tensor<3xf32>) {
  ^bb0(%v: f32, %acc: f32):
    %size = math.absf %v : f32
    %larger = arith.maximumf %acc, %size : f32
    linalg.yield %larger : f32
  } -> tensor<3xf32>
  %blank = tensor.empty(%rows) : tensor<?x3xf32>
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %peaks : tensor<?x3xf32>, tensor<3xf32>) outs(%blank : tensor<?x3xf32>) {
  ^bb0(%v: f32, %peak: f32, %out: f32):
    %unit = arith.divf %v, %peak : f32
    linalg.yield %unit : f32
  } -> tensor<?x3xf32>
  return %result : tensor<?x3xf32>
}
