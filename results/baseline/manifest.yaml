format: 1
version: 1.0.0
title: Baseline
cpu: AMD EPYC
libraries:
  kernels: avx512
  blas: OpenBLAS 0.3.21 NO_LAPACKE DYNAMIC_ARCH NO_AFFINITY Haswell MAX_THREADS=64
  gsl: 2.7.1
  sleef: 3.5
swept:
  problems: []
  methods: [c]
data: {}
config:
  title: Baseline
  horizons: [10, 100]
  problems:
  - type: huber
  - type: power-law
    dimension: 200
  - type: logistic
    rows: 60
    columns: 8
    lambda: 1e-3
  - type: lasso
    rows: 40
    columns: 30
    decay: 1
    lambda: 1e-3
  - type: max-norm
  methods:
  - type: gd
  - name: gd-sweep
    type: gd
    step: c/beta
    with:
      c: [0.25, 0.5, 1.5]
  - type: nesterov
  - type: ogm
