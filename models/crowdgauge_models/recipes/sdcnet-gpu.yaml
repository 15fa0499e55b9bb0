# Xiong et al. 2019, for a GPU: every layer learns.
name: sdcnet-gpu
network: sdcnet
start_from: imagenet
frozen: nothing
sigma_px: 8
crop_px: 384
batch: 8
crops: 80000
learning_rate: 0.00008
validations: 10
sets:
  shanghaitech_b: {share: 1}
for_set:
  shanghaitech_a: {sigma_px: adaptive, crops: 24000}
  ucf_cc_50: {sigma_px: adaptive, crops: 4000, validations: 5}
