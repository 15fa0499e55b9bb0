# Zhang et al. 2016, for a GPU: 13 times as long as `mcnn`, on pictures of full size.
name: mcnn-gpu
network: mcnn
start_from: random
sigma_px: 15
quarters: 9
columns_alone: 0.1
batch: 24
crops: 192000
learning_rate: 0.0015
clip: false
cool_down: 0.6
validations: 16
sets:
  shanghaitech_b: {share: 1}
