# MCNN, bred with no gradient descent, in as many passes as `mcnn` makes.
name: mcnn-ga-alone
network: mcnn
start_from: random
working_side_px: 512
sigma_px: 4
quarters: 9
batch: 4
crops: 7200
validations: 8
genetic: {gene: filter, population: 6, offspring: 2, sigma: 0.5, judging_steps: 4, descent_steps: 0}
sets:
  shanghaitech_b: {share: 1}
for_set:
  shanghaitech_a: {sigma_px: adaptive}
  ucf_cc_50: {sigma_px: adaptive}
