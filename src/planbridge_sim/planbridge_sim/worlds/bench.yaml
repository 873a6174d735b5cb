# A fixed arm at a work table.
version: 1
robot: bench_arm
start: {at: [0, 0]}

rooms:
  workshop: {corners: [[-1, -1.5], [2, 1.5]]}

walls:
  - [[-1, -1.5], [2, -1.5], [2, 1.5], [-1, 1.5], [-1, -1.5]]

furniture:
  table.n.02_1: {at: [0.7, 0.1], facing_deg: 180, size: [0.6, 0.9, 0.72], underside: 0.67, colour: brown}
  box.n.01_1: {at: [0.35, -0.62], facing_deg: 90, size: [0.36, 0.36, 0.7], inside: {opens: top, floor: 0.55}, colour: blue}

things:
  apple.n.01_1: {on: table.n.02_1, at: [0.6, 0.0], size: [0.07, 0.07, 0.07], shape: round, colour: red}
  cup.n.01_1: {on: table.n.02_1, at: [0.62, 0.3], size: [0.07, 0.07, 0.09], shape: cylinder, colour: white}
