format: roofcast-workload/2
name: conv2d
description: Two-dimensional convolution of images, without a bias
parameters:
  batch: {description: images}
  channels: {description: of an input image}
  height: {description: of an input image}
  width: {description: of an input image}
  filters: {description: channels of an output image}
  kernel: {description: side of a filter}
  stride: {description: between the places of a filter, default: 1}
  padding: {description: on each side, default_formula: floor(kernel / 2)}
  groups: {description: "into which channels and filters are divided; as many as channels is depthwise", default: 1}
  kernel_width: {description: of a filter that is not square, default_formula: kernel}
  padding_width: {description: left and right, default_formula: "if(kernel_width == kernel, padding, floor(kernel_width / 2))"}
  stride_width: {description: along a row, default_formula: stride}
  channels_last: {description: "1 if images are stored as NHWC, not as NCHW", default: 0}
  backward: {description: 1 for the gradients of both input and filters instead, default: 0}
requires:
  - {holds: "groups >= 1", because: there must be at least one group}
  - {holds: "min(stride, stride_width) >= 1", because: the stride must be at least 1}
  - {holds: "mod(channels, max(groups, 1)) + mod(filters, max(groups, 1)) == 0", because: groups must divide channels and filters}
  - {holds: "(height + 2 * padding >= kernel) * (width + 2 * padding_width >= kernel_width)", because: the kernel must fit the padded image}
define:
  columns: floor((width + 2 * padding_width - kernel_width) / stride_width) + 1
  pixels: (floor((height + 2 * padding - kernel) / stride) + 1) * columns
  taps: kernel * kernel_width
  own_channels: channels / groups
  own_filters: filters / groups
  times: 1 + backward
  input: batch * channels * height * width * word
  weights: filters * own_channels * taps * word
  results: batch * filters * pixels
  data: (input + weights) * times + results * word
  written: if(backward, input + weights, results * word)
  is_depthwise: (own_channels == 1) * (groups > 1)
  # Matrix units want the channels last, so a library turns other images round before and after.
  turned: (1 - channels_last) * (taps * stride > 1)
phases:
  - name: convolution
    repeats: 1 - is_depthwise
    flops: 2 * results * own_channels * taps * times
    bytes: data
    written_bytes: written
    footprint_bytes: data
    product:  # an implicit one, with channels padded to what the units load at once
      m: max(batch * pixels, 2)
      n: ceil(own_filters / 8) * 8
      k: ceil(max(own_channels, 4) * taps / 8) * 8 * times
      batch: groups
    operator:
      name: conv2d
      passes: times
      elements: turned * (input / word + results + weights / word) * times
      steps: (1 + 2 * turned) * times
      winograd: (kernel == 3) * (kernel_width == 3) * (stride * stride_width == 1) * (own_channels >= 16)
      traits:
        {batch: batch, channels: own_channels, filters: own_filters, pixels: pixels, positions: batch * pixels,
         depth: own_channels * taps, kernel: sqrt(taps), stride: stride, groups: groups,
         multiple: "gcd(gcd(own_channels, own_filters), 64)", channels_last: channels_last, backward: backward,
         tiles: ceil(batch * pixels / 128) * ceil(own_filters / 128) * groups, pixel_multiple: "gcd(min(pixels, 1e15), 16)"}
  - name: depthwise
    repeats: is_depthwise
    flops: 2 * results * taps * times
    bytes: data
    written_bytes: written
    footprint_bytes: data
    operator:
      name: depthwise
      passes: times
      elements: results * (taps + 4) * (1 + 2 * backward)  # finding a window costs as much as four of its taps
      steps: backward
      traits:
        {batch: batch, channels: channels, pixels: pixels, width: columns, kernel: sqrt(taps), stride: stride,
         channels_last: channels_last, backward: backward}
