# Convexity, G and beta pass through affine maps, weighted sums, maxima and compositions. Each problem here gets its
# constants from those rules, and sampling then tries to refute them.
title: Building convex functions from convex functions
problems:
  - name: residual                           # (a.w - 2)^2, with |a|^2 = 25
    type: affine
    matrix: [[3, 4]]
    offset: [-2]
    of: [{type: quadratic, spectrum: [2]}]
  - name: robust-residual                    # Huber's loss of the same
    type: affine
    matrix: [[3, 4]]
    offset: [-2]
    of: [{type: huber, delta: 0.5}]
  - type: sum
    weights: [2, 0.5]
    of: [{type: log-sum-exp, dimension: 3}, {type: logistic, rows: 50, columns: 3}]
  - type: max
    of: [{type: l1-norm, dimension: 3}, {type: log-sum-exp, dimension: 3}]
  - type: compose                            # 3 |2 max |x_i||
    of: [{type: abs, G: 3}, {type: max-norm, dimension: 3, G: 2}]
claims:
  - {name: affine-maps, problem: affine, property: closure-affine}
  - {name: sums, problem: sum, property: closure-sum}
  - {name: maxima, problem: max, property: closure-max}
  - {name: compositions, problem: compose, property: closure-compose}
  - {name: residual-is-convex, problem: residual, property: [convexity, hessian]}
  - {name: beta-times-norm-squared, problem: residual, property: smooth, with: {beta: 2*25}}
  - {name: any-smaller-beta, problem: residual, property: smooth, with: {beta: 49}, expect: violated}
  - {name: product-of-constants, problem: compose, property: lipschitz, with: {G: 3*2}}
  - {name: any-smaller-G, problem: compose, property: lipschitz, with: {G: 5.9}, expect: violated}
  - {name: maxima-are-smooth, problem: max, property: smooth, with: {beta: 100}, expect: violated}
