# Each digit costs the barrier method the same number of Newton steps: about 17 sqrt(m) short ones for m inequalities,
# or a handful of long ones. The dimension enters the work of a step, d^3, and not their number.
title: An interior-point method needs ln(1/epsilon) steps
horizons: 5000
epsilons: [1e-2, 1e-4, 1e-6, 1e-8]
problems:
  - {type: linear, dimension: [2, 4, 8, 16, 32], constraint: {type: box}}
methods:
  - {name: short-steps, type: barrier}
  - {name: long-steps, type: barrier, growth: 10}
claims:
  - name: logarithmic
    method: short-steps
    metric: steps
    at_least: 6*sqrt(2*d)*ln(1/epsilon)
    at_most: 9*sqrt(2*d)*ln(2*d/epsilon)
  - {name: root-of-the-size, method: short-steps, metric: steps, against: dimension, slope: 0.5, within: 0.1}
  - {name: cube-as-printed, method: short-steps, metric: steps, against: dimension, slope: 3, within: 1,
     expect: violated}
  - {name: few-long-steps, method: long-steps, metric: steps, at_most: 10*log10(1/epsilon)}
