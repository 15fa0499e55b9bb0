# MCNN, bred between rounds of gradient descent, in as many passes as `mcnn` makes.
name: mcnn-ga
network: mcnn
start_from: random
working_side_px: 512
sigma_px: 4
quarters: 9
columns_alone: 0.2
batch: 4
crops: 13824
learning_rate: 0.0005
clip: false
cool_down: 0.6
validations: 8
genetic: {gene: filter, population: 6, offspring: 2, sigma: 0.5, judging_steps: 8, descent_steps: 184}
sets:
  shanghaitech_b: {share: 1}
for_set:
  shanghaitech_a: {sigma_px: adaptive}
  ucf_cc_50: {sigma_px: adaptive}
