# A large room with a counter that stands free, and a study.
version: 1
robot: butler
start: {at: [5.0, 8.4], facing_deg: -90}

rooms:
  living_room: {corners: [[2, 4], [8, 9.2]]}
  study: {corners: [[3.6, 9.2], [8, 12.2]]}

walls:
  - [[2, 4], [8, 4], [8, 12.2], [3.6, 12.2], [3.6, 9.2], [2, 9.2], [2, 4]]
  - [[3.6, 9.2], [4.6, 9.2]]
  - [[5.9, 9.2], [8, 9.2]]

furniture:
  countertop.n.01_1: {at: [3.75, 6.3], size: [0.7, 1.5, 0.9], colour: white}
  fridge.n.01_1: {at: [2.38, 8.7], size: [0.62, 0.65, 1.75], colour: grey}
  basket.n.01_1: {at: [4.9, 4.32], facing_deg: 90, size: [0.46, 0.56, 0.4], inside: {opens: top}, colour: beige}
  sofa.n.01_1: {at: [7.5, 7.7], facing_deg: 180, size: [0.85, 1.9, 0.45], colour: orange}
  coffee_table.n.01_1: {at: [6.6, 5.2], facing_deg: 135, size: [0.6, 1.1, 0.44], underside: 0.39, colour: brown}
  desk.n.01_1: {at: [7.2, 11.3], facing_deg: -150, size: [0.62, 1.25, 0.72], underside: 0.67, colour: black}
  bench.n.01_1: {at: [3.88, 10.6], size: [0.42, 1.2, 0.48], underside: 0.42, colour: green}
  shelf.n.01_1: {at: [5.3, 11.96], facing_deg: -90, size: [0.36, 1.1, 1.0], underside: 0.97, colour: brown}
  shelf.n.01_2: {at: [5.3, 11.96], facing_deg: -90, size: [0.36, 1.1, 0.5], underside: 0.47, colour: brown}

things:
  carrot.n.03_1: {on: countertop.n.01_1, at: [3.93, 6.7], size: [0.15, 0.035, 0.035], shape: round, colour: orange}
  orange_juice.n.01_1: {on: countertop.n.01_1, at: [3.95, 6.0], size: [0.065, 0.065, 0.17], colour: orange}
  peach.n.03_1: {on: coffee_table.n.01_1, at: [6.6, 5.43], size: [0.065, 0.065, 0.065], shape: round, colour: pink}
  sponge.n.01_1: {on: sofa.n.01_1, at: [7.23, 7.4], size: [0.09, 0.06, 0.04], colour: yellow}
  cup.n.01_1: {on: desk.n.01_1, at: [6.95, 11.39], size: [0.07, 0.07, 0.09], shape: cylinder, colour: red}
  bottle.n.01_1: {on: bench.n.01_1, at: [3.96, 10.7], size: [0.06, 0.06, 0.2], shape: cylinder, colour: blue}
  can.n.01_1: {on: shelf.n.01_1, at: [5.4, 11.9], size: [0.065, 0.065, 0.11], shape: cylinder, colour: green}

people:
  person.n.01_1: {at: [7.3, 9.8], facing_deg: 160}
