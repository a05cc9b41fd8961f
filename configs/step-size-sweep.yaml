# Longer steps converge faster, almost up to 2/beta. Past that the steepest direction grows at every step.
title: A sweep of the step size, into divergence
horizons: 300
problems:
  - {type: least-squares, rows: 200, columns: 20, decay: 0.7}
methods:
  - {type: gd, step: h/beta, with: {h: {from: 0.1, to: 2.5, count: 13, spacing: linear}}}
claims:
  - {name: falls-below-2, where: h < 2, at_most: "max(abs(1 - h), 1 - h*mu/beta)^(2*T)*gap0"}
  - {name: falls-above-2, where: h > 2, at_most: gap0, expect: violated}
