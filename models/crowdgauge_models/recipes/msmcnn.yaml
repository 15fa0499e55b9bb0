# Lu and Zhang 2019.
name: msmcnn
network: msmcnn
start_from: random
sigma_px: 4
quarters: 9
batch: 8
crops: 24000
learning_rate: 0.0005
validations: 10
sets:
  shanghaitech_b: {share: 1}
for_set:
  shanghaitech_a: {crops: 16000, validations: 5}
  ucf_cc_50: {quarters: 25, crops: 4000, validations: 4}
