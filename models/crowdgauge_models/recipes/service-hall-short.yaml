# `service-hall` for a CPU: a tenth as long, in small batches, with no mirroring.
name: service-hall-short
network: sdcnet-hall
start_from: imagenet
frozen: stem
augment: false
working_side_px: 640
sigma_px: 4
crop_px: 256
batch: 4
crops: 3200
learning_rate: 0.0002
cool_down: 0.5
validations: 2
sets:
  own_hall: {share: 1}
