# Xiong et al. 2019, for a CPU: VGG-16's first ten convolutions are frozen, and run only once.
name: sdcnet
network: sdcnet
start_from: imagenet
frozen: stem
augment: false
sigma_px: 8
crop_px: 256
batch: 4
crops: 5600
learning_rate: 0.0002
cool_down: 0.5
validations: 3
sets:
  shanghaitech_b: {share: 1}
for_set:
  shanghaitech_a: {sigma_px: adaptive}
  ucf_cc_50: {sigma_px: adaptive, crops: 1200}
