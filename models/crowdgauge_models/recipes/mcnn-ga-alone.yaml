# MCNN, bred with no gradient descent, in as many passes as `mcnn` makes.
name: mcnn-ga-alone
network: mcnn
start_from: random
sigma_px: 15
quarters: 9
batch: 8
crops: 16000
validations: 10
genetic: {gene: filter, population: 6, offspring: 2, sigma: 0.5, judging_steps: 4, descent_steps: 0}
sets:
  shanghaitech_b: {share: 1}
for_set:
  shanghaitech_a: {sigma_px: adaptive}
  ucf_cc_50: {sigma_px: adaptive}
