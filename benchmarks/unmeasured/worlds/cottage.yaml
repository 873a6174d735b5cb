# A kitchen and a living room, with a table and a bench that stand askew.
version: 1
robot: butler
start: {at: [0.2, 3.4], facing_deg: 0}

rooms:
  kitchen: {corners: [[-2, 1], [1.6, 6]]}
  living_room: {corners: [[1.6, 1], [6, 6]]}

walls:
  - [[-2, 1], [6, 1], [6, 6], [-2, 6], [-2, 1]]
  - [[1.6, 1], [1.6, 2.7]]
  - [[1.6, 4.1], [1.6, 6]]

furniture:
  countertop.n.01_1: {at: [-0.6, 5.64], facing_deg: -90, size: [0.6, 2.0, 0.9], colour: beige}
  fridge.n.01_1: {at: [1.1, 5.63], facing_deg: -90, size: [0.62, 0.6, 1.8], colour: white}
  dining_table.n.01_1: {at: [-0.7, 1.8], facing_deg: 78, size: [0.8, 1.3, 0.76], underside: 0.71, colour: brown}
  garbagecan.n.01_1: {at: [-1.68, 3.6], size: [0.44, 0.44, 0.45], inside: {opens: top}, colour: grey}
  sofa.n.01_1: {at: [3.9, 5.52], facing_deg: -90, size: [0.82, 1.9, 0.44], colour: green}
  coffee_table.n.01_1: {at: [4.0, 4.4], facing_deg: -90, size: [0.55, 1.0, 0.42], underside: 0.38, colour: brown}
  bench.n.01_1: {at: [2.8, 1.5], facing_deg: 100, size: [0.4, 1.2, 0.47], underside: 0.41, colour: blue}
  shelf.n.01_1: {at: [5.76, 2.2], facing_deg: 180, size: [0.36, 1.0, 0.95], underside: 0.92, colour: beige}
  shelf.n.01_2: {at: [5.76, 2.2], facing_deg: 180, size: [0.36, 1.0, 0.45], underside: 0.42, colour: beige}

things:
  apple.n.01_1: {on: countertop.n.01_1, at: [-0.9, 5.48], size: [0.07, 0.07, 0.07], shape: round, colour: green}
  mug.n.04_1: {on: countertop.n.01_1, at: [-0.2, 5.49], size: [0.075, 0.075, 0.09], shape: cylinder, colour: blue}
  lemon.n.01_1: {on: dining_table.n.01_1, at: [-0.89, 2.1], size: [0.075, 0.055, 0.055], shape: round, colour: yellow}
  bottle.n.01_1: {on: dining_table.n.01_1, at: [-0.31, 1.96], size: [0.06, 0.06, 0.2], shape: cylinder, colour: green}
  can.n.01_1: {on: coffee_table.n.01_1, at: [3.8, 4.26], size: [0.065, 0.065, 0.11], shape: cylinder, colour: red}
  sponge.n.01_1: {on: bench.n.01_1, at: [2.98, 1.61], facing_deg: 100, size: [0.09, 0.06, 0.04], colour: yellow}
  book.n.02_1: {on: shelf.n.01_1, at: [5.72, 2.4], size: [0.13, 0.04, 0.19], colour: purple}

people:
  person.n.01_1: {at: [5.4, 3.6], facing_deg: 180}
