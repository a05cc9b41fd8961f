# G limits the slope and beta limits how fast the slope turns. Neither implies the other. A beta traps f between two
# parabolas round each tangent, whether f is convex or not.
title: Lipschitz functions and smooth functions
problems:
  - {type: abs}
  - {name: parabola, type: quadratic, dimension: 1}
  - {type: huber, delta: 0.5}
  - {type: logistic, rows: 100, columns: 5}
  - {name: ripples, type: rastrigin}
claims:
  - {name: slope-is-limited, problem: [abs, huber, logistic], property: [lipschitz, bounded-gradient]}
  - {name: slope-turns-slowly, problem: [parabola, huber, logistic, ripples], property: smooth}
  - {name: between-parabolas, problem: [parabola, huber, logistic, ripples], property: quadratic-upper}
  - {name: abs-is-smooth, problem: abs, property: smooth, with: {beta: 1000}, expect: violated}
  - {name: parabola-is-lipschitz, problem: parabola, property: lipschitz, with: {G: 5}, expect: violated}
  - {name: narrower-parabolas, problem: parabola, property: quadratic-upper, with: {beta: 0.99}, expect: violated}
