# MCNN, bred between rounds of gradient descent, in as many passes as `mcnn` makes.
name: mcnn-ga
network: mcnn
start_from: random
sigma_px: 15
quarters: 9
columns_alone: 0.3
batch: 8
crops: 30720
learning_rate: 0.0006
validations: 10
genetic: {gene: filter, population: 6, offspring: 2, sigma: 0.5, judging_steps: 8, descent_steps: 184}
sets:
  shanghaitech_b: {share: 1}
for_set:
  shanghaitech_a: {sigma_px: adaptive}
  ucf_cc_50: {sigma_px: adaptive}
