# Frank-Wolfe minimises a linear function over the set instead of projecting on it. On a smooth f it has the rate 1/T,
# and no better. On max(u, v) over the disc it only ever heads for (-1, 0) or (0, -1), and stalls; projection does not.
title: Frank-Wolfe against projection
horizons: {from: 1, to: 1000, count: 13}
problems:
  - {name: sparse-fit, type: least-squares, rows: 100, columns: 20, constraint: {type: l1-ball, radius: 1}}
  - {name: simplex, type: simplex}
  - {name: kink, type: max-affine, matrix: [[1, 0], [0, 1]], start: [1, 0], constraint: {type: ball}}
methods:
  - type: frank-wolfe
  - {name: projected, type: gd}
claims:
  - {name: smooth-rate, method: frank-wolfe, problem: [sparse-fit, simplex], at_most: 2*beta*D^2/(T + 2)}
  - {name: no-faster, method: frank-wolfe, problem: simplex, slope: -1, within: 0.05}
  - {name: projection-on-a-kink, method: projected, problem: kink, metric: gap_best, at_most: R*G/sqrt(T)}
  - {name: frank-wolfe-on-a-kink, method: frank-wolfe, problem: kink, metric: gap_best, at_most: R*G/sqrt(T),
     expect: violated}
  - {name: stalls, method: frank-wolfe, problem: kink, at_least: 1/sqrt(2) - 1/2}
