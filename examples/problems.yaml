# ratebench run problems.yaml --plugin pseudo_huber.so --plugin booth.so
title: The built-in bounds, on problems from plug-ins
horizons: 100
problems:
  - type: pseudo-huber
    dimension: [2, 20]
    start: 10
  - type: booth
methods:
  - type: gd
  - type: nesterov
