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
# These two are short enough for a CPU.
for_set:
  shanghaitech_a:
    working_side_px: 512
    batch: 4
    crops: 4000
    learning_rate: 0.0003
    clip: false
    validations: 4
  ucf_cc_50:
    working_side_px: 512
    quarters: 25
    batch: 2
    crops: 1200
    learning_rate: 0.0003
    clip: false
    validations: 4
