# Lu and Zhang 2019, for a GPU: four times as long as `msmcnn`.
name: msmcnn-gpu
network: msmcnn
start_from: random
sigma_px: 4
quarters: 9
batch: 16
crops: 96000
learning_rate: 0.0007
clip: false
cool_down: 0.6
validations: 16
sets:
  shanghaitech_b: {share: 1}
for_set:
  ucf_cc_50: {quarters: 25, crops: 16000}
