// Intersection over union of every pair of boxes, each a corner (in quarters) and a size.
func.func @box_overlap(%first: !torch.vtensor<[3,4],f32>, %second: !torch.vtensor<[2,4],f32>) -> !torch.vtensor<[3,2],f32> {
  %float9.999990e-07 = torch.constant.float 9.9999999999999995E-7
  %float2.500000e-01 = torch.constant.float 2.500000e-01
  %int0 = torch.constant.int 0
  %int9223372036854775807 = torch.constant.int 9223372036854775807
  %int2 = torch.constant.int 2
  %int1 = torch.constant.int 1
  %unsqueeze = torch.aten.unsqueeze %first, %int1 : !torch.vtensor<[3,4],f32>, !torch.int -> !torch.vtensor<[3,1,4],f32>
  %slice = torch.aten.slice.Tensor %unsqueeze, %int2, %int2, %int9223372036854775807, %int1 : !torch.vtensor<[3,1,4],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,1,2],f32>
  %first_size = torch.aten.abs %slice : !torch.vtensor<[3,1,2],f32> -> !torch.vtensor<[3,1,2],f32>
  %unsqueeze_2 = torch.aten.unsqueeze %second, %int0 : !torch.vtensor<[2,4],f32>, !torch.int -> !torch.vtensor<[1,2,4],f32>
  %slice_2 = torch.aten.slice.Tensor %unsqueeze_2, %int2, %int2, %int9223372036854775807, %int1 : !torch.vtensor<[1,2,4],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1,2,2],f32>
  %second_size = torch.aten.abs %slice_2 : !torch.vtensor<[1,2,2],f32> -> !torch.vtensor<[1,2,2],f32>
  %unsqueeze_3 = torch.aten.unsqueeze %first, %int1 : !torch.vtensor<[3,4],f32>, !torch.int -> !torch.vtensor<[3,1,4],f32>
  %slice_3 = torch.aten.slice.Tensor %unsqueeze_3, %int2, %int0, %int2, %int1 : !torch.vtensor<[3,1,4],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,1,2],f32>
  %first_start = torch.aten.mul.Scalar %slice_3, %float2.500000e-01 : !torch.vtensor<[3,1,2],f32>, !torch.float -> !torch.vtensor<[3,1,2],f32>
  %unsqueeze_4 = torch.aten.unsqueeze %second, %int0 : !torch.vtensor<[2,4],f32>, !torch.int -> !torch.vtensor<[1,2,4],f32>
  %slice_4 = torch.aten.slice.Tensor %unsqueeze_4, %int2, %int0, %int2, %int1 : !torch.vtensor<[1,2,4],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1,2,2],f32>
  %second_start = torch.aten.mul.Scalar %slice_4, %float2.500000e-01 : !torch.vtensor<[1,2,2],f32>, !torch.float -> !torch.vtensor<[1,2,2],f32>
  %start = torch.aten.maximum %first_start, %second_start : !torch.vtensor<[3,1,2],f32>, !torch.vtensor<[1,2,2],f32> -> !torch.vtensor<[3,2,2],f32>
  %add = torch.aten.add.Tensor %first_start, %first_size, %int1 : !torch.vtensor<[3,1,2],f32>, !torch.vtensor<[3,1,2],f32>, !torch.int -> !torch.vtensor<[3,1,2],f32>
  %add_2 = torch.aten.add.Tensor %second_start, %second_size, %int1 : !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],f32>, !torch.int -> !torch.vtensor<[1,2,2],f32>
  %end = torch.aten.minimum %add, %add_2 : !torch.vtensor<[3,1,2],f32>, !torch.vtensor<[1,2,2],f32> -> !torch.vtensor<[3,2,2],f32>
  %sub = torch.aten.sub.Tensor %end, %start, %int1 : !torch.vtensor<[3,2,2],f32>, !torch.vtensor<[3,2,2],f32>, !torch.int -> !torch.vtensor<[3,2,2],f32>
  %sides = torch.aten.relu %sub : !torch.vtensor<[3,2,2],f32> -> !torch.vtensor<[3,2,2],f32>
  %slice_5 = torch.aten.slice.Tensor %sides, %int2, %int0, %int1, %int1 : !torch.vtensor<[3,2,2],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,2,1],f32>
  %squeeze = torch.aten.squeeze.dim %slice_5, %int2 : !torch.vtensor<[3,2,1],f32>, !torch.int -> !torch.vtensor<[3,2],f32>
  %slice_6 = torch.aten.slice.Tensor %sides, %int2, %int1, %int2, %int1 : !torch.vtensor<[3,2,2],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,2,1],f32>
  %squeeze_2 = torch.aten.squeeze.dim %slice_6, %int2 : !torch.vtensor<[3,2,1],f32>, !torch.int -> !torch.vtensor<[3,2],f32>
  %shared = torch.aten.mul.Tensor %squeeze, %squeeze_2 : !torch.vtensor<[3,2],f32>, !torch.vtensor<[3,2],f32> -> !torch.vtensor<[3,2],f32>
  %slice_7 = torch.aten.slice.Tensor %first_size, %int2, %int0, %int1, %int1 : !torch.vtensor<[3,1,2],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,1,1],f32>
  %squeeze_3 = torch.aten.squeeze.dim %slice_7, %int2 : !torch.vtensor<[3,1,1],f32>, !torch.int -> !torch.vtensor<[3,1],f32>
  %slice_8 = torch.aten.slice.Tensor %first_size, %int2, %int1, %int2, %int1 : !torch.vtensor<[3,1,2],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,1,1],f32>
  %squeeze_4 = torch.aten.squeeze.dim %slice_8, %int2 : !torch.vtensor<[3,1,1],f32>, !torch.int -> !torch.vtensor<[3,1],f32>
  %first_area = torch.aten.mul.Tensor %squeeze_3, %squeeze_4 : !torch.vtensor<[3,1],f32>, !torch.vtensor<[3,1],f32> -> !torch.vtensor<[3,1],f32>
  %slice_9 = torch.aten.slice.Tensor %second_size, %int2, %int0, %int1, %int1 : !torch.vtensor<[1,2,2],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1,2,1],f32>
  %squeeze_5 = torch.aten.squeeze.dim %slice_9, %int2 : !torch.vtensor<[1,2,1],f32>, !torch.int -> !torch.vtensor<[1,2],f32>
  %slice_10 = torch.aten.slice.Tensor %second_size, %int2, %int1, %int2, %int1 : !torch.vtensor<[1,2,2],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1,2,1],f32>
  %squeeze_6 = torch.aten.squeeze.dim %slice_10, %int2 : !torch.vtensor<[1,2,1],f32>, !torch.int -> !torch.vtensor<[1,2],f32>
  %second_area = torch.aten.mul.Tensor %squeeze_5, %squeeze_6 : !torch.vtensor<[1,2],f32>, !torch.vtensor<[1,2],f32> -> !torch.vtensor<[1,2],f32>
  %add_3 = torch.aten.add.Tensor %first_area, %second_area, %int1 : !torch.vtensor<[3,1],f32>, !torch.vtensor<[1,2],f32>, !torch.int -> !torch.vtensor<[3,2],f32>
  %sub_2 = torch.aten.sub.Tensor %add_3, %shared, %int1 : !torch.vtensor<[3,2],f32>, !torch.vtensor<[3,2],f32>, !torch.int -> !torch.vtensor<[3,2],f32>
  %add_4 = torch.aten.add.Scalar %sub_2, %float9.999990e-07, %int1 : !torch.vtensor<[3,2],f32>, !torch.float, !torch.int -> !torch.vtensor<[3,2],f32>
  %div = torch.aten.div.Tensor %shared, %add_4 : !torch.vtensor<[3,2],f32>, !torch.vtensor<[3,2],f32> -> !torch.vtensor<[3,2],f32>
  return %div : !torch.vtensor<[3,2],f32>
}
