# Zhang et al. 2016, for a CPU: pictures are halved, which makes a crop four times as quick.
name: mcnn
network: mcnn
start_from: random
working_side_px: 512
sigma_px: 4
quarters: 9
columns_alone: 0.2
batch: 4
crops: 14400
learning_rate: 0.0005
clip: false
cool_down: 0.6
validations: 8
sets:
  shanghaitech_b: {share: 1}
for_set:
  shanghaitech_a: {sigma_px: adaptive}
  ucf_cc_50: {sigma_px: adaptive, crops: 3200}
