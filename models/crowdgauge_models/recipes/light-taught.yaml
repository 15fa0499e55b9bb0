# The shipped network, taught by `heavy`, which must be trained first. It needs a GPU.
name: light-taught
network: light
start_from: imagenet
teacher: runs/heavy
frozen: nothing
crop_px: 384
batch: 96
crops: 1200000
learning_rate: 0.0025
cool_down: 0.6
sets:
  shanghaitech_b: {share: 25, scales: [0.7, 1.6]}
  shanghaitech_a: {share: 6, scales: [1.0, 2.0], most_heads: 500}
  beijing_brt: {share: 8, scales: [1.0, 2.0]}
  coco_people: {share: 10, scales: [0.6, 1.8], tile_scales: [0.25, 0.7]}
  coco_small: {share: 32, scales: [1.3, 2.6], tile_scales: [0.7, 1.5]}
  hard_hats: {share: 4, scales: [0.8, 2.0], tile_scales: [0.35, 0.8]}
  bus_doors: {share: 0.3, scales: [0.5, 1.2]}
  houses: {share: 6, scales: [0.6, 2.0], tile_scales: [0.3, 0.8]}
  coco_nobody: {share: 5, scales: [0.6, 1.8], tile_scales: [0.3, 0.7]}
  open_images: {share: 5, scales: [0.85, 2.0], tile_scales: [0.35, 0.8], widened: 1.25}
