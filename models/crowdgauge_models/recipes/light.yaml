# The shipped model.
name: light
network: light
start_from: imagenet
working_side_px: 1024
crop_px: 320
batch: 16
crops: 212000
learning_rate: 0.0012
cool_down: 0.2
sets:
  shanghaitech_b: {share: 35, scales: [0.7, 1.6]}
  # Only its thinner crowds, enlarged: tiny heads teach a network to see people in gravel.
  shanghaitech_a: {share: 6, scales: [1.0, 2.0], most_heads: 500}
  beijing_brt: {share: 9, scales: [0.9, 1.9]}
  coco_people: {share: 22, scales: [0.45, 1.6]}
  hard_hats: {share: 6, scales: [0.6, 2.0]}
  bus_doors: {share: 0.4, scales: [0.5, 1.2]}
  houses: {share: 15, scales: [0.5, 1.8]}
  coco_nobody: {share: 7, scales: [0.55, 1.8]}
