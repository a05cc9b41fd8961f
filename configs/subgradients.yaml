# At a kink, any slope that stays under the graph is a subgradient: for |x| at 0, all of [-1, 1]. The l1 norm's
# subgradients are vectors of signs, so its G is sqrt(d), which is 1 only in one dimension.
title: Subgradients of |x| and of the l1 norm
problems:
  - {type: abs, kink: [-1, -0.3, 0, 0.5, 1]}
  - {type: l1-norm, dimension: [1, 4, 100]}
  - {type: max-affine, dimension: 5}
claims:
  - {name: stays-under-the-graph, property: first-order-lower}
  - {name: G-is-root-d, problem: l1-norm, property: bounded-gradient, with: {G: sqrt(d)}}
  - {name: G-is-one-as-printed, problem: l1-norm, where: d > 1, property: bounded-gradient, with: {G: 1},
     expect: violated}
