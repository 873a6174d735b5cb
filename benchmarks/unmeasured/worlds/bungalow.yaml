# Three rooms in a row, with a table in the middle of one.
version: 1
robot: butler
start: {at: [-5.0, 0.6], facing_deg: 180}

rooms:
  kitchen: {corners: [[-9.5, -1.5], [-6.4, 2.7]]}
  living_room: {corners: [[-6.4, -1.5], [-2.2, 2.7]]}
  bedroom: {corners: [[-2.2, -1.5], [1.1, 2.7]]}

walls:
  - [[-9.5, -1.5], [1.1, -1.5], [1.1, 2.7], [-9.5, 2.7], [-9.5, -1.5]]
  - [[-6.4, -1.5], [-6.4, -0.1]]
  - [[-6.4, 1.2], [-6.4, 2.7]]
  - [[-2.2, -1.5], [-2.2, -1.0]]
  - [[-2.2, 0.3], [-2.2, 2.7]]

furniture:
  countertop.n.01_1: {at: [-9.13, 0.2], size: [0.62, 2.2, 0.92], colour: grey}
  cabinet.n.01_1: {at: [-7.5, 2.41], facing_deg: -90, size: [0.45, 0.9, 0.8], colour: green}
  garbagecan.n.01_1: {at: [-7.2, -1.18], facing_deg: 90, size: [0.45, 0.45, 0.5], inside: {opens: top}, colour: black}
  dining_table.n.01_1: {at: [-3.6, 1.6], facing_deg: -115, size: [0.85, 1.3, 0.74], underside: 0.68, colour: brown}
  sofa.n.01_1: {at: [-5.2, -1.04], facing_deg: 90, size: [0.78, 1.6, 0.43], colour: red}
  bed.n.01_1: {at: [0.33, 1.62], facing_deg: 180, size: [1.4, 2.0, 0.55], colour: blue}
  nightstand.n.01_1: {at: [-1.5, 2.42], facing_deg: -90, size: [0.42, 0.48, 0.58], colour: brown}
  shelf.n.01_1: {at: [0.86, -0.7], facing_deg: 180, size: [0.36, 0.9, 0.9], underside: 0.87, colour: beige}
  shelf.n.01_2: {at: [0.86, -0.7], facing_deg: 180, size: [0.36, 0.9, 0.4], underside: 0.37, colour: beige}

things:
  tomato.n.01_1: {on: countertop.n.01_1, at: [-8.96, 0.6], size: [0.065, 0.065, 0.06], shape: round, colour: red}
  bread.n.01_1: {on: countertop.n.01_1, at: [-9.0, -0.2], size: [0.18, 0.08, 0.08], colour: brown}
  can.n.01_1: {on: cabinet.n.01_1, at: [-7.6, 2.32], size: [0.065, 0.065, 0.11], shape: cylinder, colour: blue}
  apple.n.01_1: {on: dining_table.n.01_1, at: [-3.99, 1.47], size: [0.07, 0.07, 0.07], shape: round, colour: red}
  mug.n.04_1: {on: dining_table.n.01_1, at: [-3.54, 1.27], size: [0.075, 0.075, 0.09], shape: cylinder, colour: white}
  sock.n.01_1: {on: sofa.n.01_1, at: [-5.0, -0.82], facing_deg: 100, size: [0.14, 0.05, 0.04], colour: grey}
  bottle.n.01_1: {on: nightstand.n.01_1, at: [-1.45, 2.34], size: [0.06, 0.06, 0.2], shape: cylinder, colour: green}
  book.n.02_1: {on: shelf.n.01_1, at: [0.82, -0.55], size: [0.13, 0.04, 0.19], colour: yellow}

people:
  person.n.01_1: {at: [-5.7, 2.15], facing_deg: -60}
