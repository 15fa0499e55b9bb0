# Boominathan et al. 2016, for a GPU: 18 times as long as `crowdnet`.
name: crowdnet-gpu
network: crowdnet
start_from: imagenet
frozen: stem
augment: false
sigma_px: 8
crop_px: 256
batch: 16
crops: 36000
learning_rate: 0.0002
validations: 6
sets:
  shanghaitech_b: {share: 1}
for_set:
  shanghaitech_a: {sigma_px: adaptive, crops: 24000}
  ucf_cc_50: {sigma_px: adaptive, crops: 6400, validations: 5}
