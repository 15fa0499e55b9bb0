# Zhang et al. 2016.
name: mcnn
network: mcnn
start_from: random
sigma_px: 15
quarters: 9
columns_alone: 0.3
batch: 8
crops: 32000
learning_rate: 0.0006
validations: 10
sets:
  shanghaitech_b: {share: 1}
for_set:
  shanghaitech_a: {sigma_px: adaptive, crops: 16000}
  ucf_cc_50: {sigma_px: adaptive, crops: 3200, validations: 5}
