# Another small home, with a robot that lives in a namespace and has its own name for everything.
version: 1
robot: porter
start: {at: [0.4, -0.3], facing_deg: 0}

rooms:
  kitchen: {corners: [[-3, -2], [0, 2]]}
  bedroom: {corners: [[0, -2], [3, 2]]}

walls:
  - [[-3, -2], [3, -2], [3, 2], [-3, 2], [-3, -2]]
  - [[0, -2], [0, -1.2]]
  - [[0, 0.2], [0, 2]]

furniture:
  table.n.02_1: {at: [-1.7, -1.55], facing_deg: 90, size: [0.7, 1.2, 0.72], underside: 0.67, colour: brown}
  cabinet.n.01_1:
    at: [-1.6, 1.7]
    facing_deg: -90
    size: [0.45, 0.5, 1.25]
    inside: {floor: 0.65, ceiling: 1.21}
    door: {hinge: left, handle_height: 0.9}
    colour: green
  shelf.n.01_1: {at: [2.72, -0.6], facing_deg: 180, size: [0.4, 1.0, 1.0], underside: 0.96, colour: beige}
  bed.n.01_1: {at: [1.9, 1.45], facing_deg: -90, size: [0.95, 2.0, 0.5], colour: purple}
  basket.n.01_1: {at: [1.2, -1.68], facing_deg: 90, size: [0.46, 0.46, 0.35], inside: {opens: top}, colour: brown}
  radio.n.01_1:
    at: [-2.75, 0.1]
    size: [0.3, 0.3, 0.8]
    switch: {at: [0.05, 0, 0.8], side: top, state_topic: appliances/radio}
    colour: black

things:
  lemon.n.01_1: {on: table.n.02_1, at: [-1.4, -1.38], size: [0.075, 0.055, 0.055], shape: round, colour: yellow}
  cup.n.01_1: {on: table.n.02_1, at: [-1.95, -1.38], size: [0.07, 0.07, 0.09], shape: cylinder, colour: white}
  bottle.n.01_1: {on: shelf.n.01_1, at: [2.66, -0.4], size: [0.06, 0.06, 0.2], shape: cylinder, colour: green}
  sock.n.01_1: {on: bed.n.01_1, at: [1.6, 1.15], facing_deg: 60, size: [0.14, 0.05, 0.04], colour: blue}
  can.n.01_1: {inside: cabinet.n.01_1, at: [-1.6, 1.62], size: [0.065, 0.065, 0.11], shape: cylinder, colour: red}

people:
  person.n.01_1: {at: [2.4, -1.55], facing_deg: 140}
