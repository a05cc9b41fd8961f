# A fixed quadratic ends up converging linearly. One with eigenvalues 1/i^2, in many dimensions, shows a power law for
# as long as we look: the slope is -s for gradient descent, and -min(2s, s + 3/2) with Nesterov's momentum.
title: Power laws on a quadratic with a decaying spectrum
horizons: 1000
problems:
  - {type: power-law, s: [0.5, 1, 2]}
methods:
  - type: gd
  - type: nesterov
claims:
  - {name: gd-half, method: gd, where: s == 0.5, slope: -0.5, within: 0.05}
  - {name: gd-one, method: gd, where: s == 1, slope: -1, within: 0.05}
  - {name: gd-two, method: gd, where: s == 2, slope: -2, within: 0.05}
  - {name: nesterov-half, method: nesterov, where: s == 0.5, slope: -1, within: 0.1}
  - {name: nesterov-one, method: nesterov, where: s == 1, slope: -2, within: 0.1}
  - {name: nesterov-two, method: nesterov, where: s == 2, slope: -3.5, within: 0.1}
