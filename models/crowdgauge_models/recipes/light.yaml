# The shipped model.
name: light
network: light
start_from: shipped
learn_norms: true
frozen: nothing
working_side_px: 1024
crop_px: 384
batch: 64
crops: 1000000
learning_rate: 0.002
cool_down: 0.7
sets:
  shanghaitech_b: {share: 30, scales: [0.7, 1.6]}
  # Only its thinner crowds, enlarged: tiny heads teach a network to see people in gravel.
  shanghaitech_a: {share: 8, scales: [1.0, 2.0], most_heads: 500}
  beijing_brt: {share: 8, scales: [1.0, 2.0]}
  coco_people: {share: 30, scales: [0.6, 1.8], tile_scales: [0.25, 0.7]}
  hard_hats: {share: 5, scales: [0.8, 2.0], tile_scales: [0.35, 0.8]}
  bus_doors: {share: 0.3, scales: [0.5, 1.2]}
  houses: {share: 8, scales: [0.6, 2.0], tile_scales: [0.3, 0.8]}
  coco_nobody: {share: 11, scales: [0.6, 1.8], tile_scales: [0.3, 0.7]}
