# Each method meets its own bound exactly on a Huber function fitted to it and to T. So the three curves are the true
# worst cases: 1/T for fixed steps, T^-1.27 for the silver steps, and 1/T^2 for the optimised gradient method.
title: Three bounds that cannot be improved
horizons: [1, 3, 7, 15, 31, 63, 127, 255, 511, 1023]
problems:
  - type: huber
methods:
  - type: gd
  - type: silver
  - type: ogm
claims:
  - {name: gd-attains, method: gd, at_least: beta*R^2/(4*T + 2)}
  - {name: silver-attains, method: silver, at_least: beta*R^2/(4*(1 + sqrt(2))^log2(T + 1) - 2)}
  - {name: ogm-order, method: ogm, at_least: beta*R^2/(2*(T + 1)^2), at_most: beta*R^2/(T + 1)^2}
