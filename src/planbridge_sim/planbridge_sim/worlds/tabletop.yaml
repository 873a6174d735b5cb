# Blocks, plates and a toy fish before a fixed arm. The pink block is under the green one, and the orange one out of reach.
version: 1
robot: tabletop_arm
start: {at: [0, 0]}

rooms:
  lab: {corners: [[-1, -1.5], [2, 1.5]]}

furniture:
  table.n.02_1: {at: [0.82, 0], facing_deg: 180, size: [0.9, 1.2, 0.72], underside: 0.67, colour: grey}

things:
  plate.n.04_1: {on: table.n.02_1, at: [0.76, 0.29], size: [0.24, 0.24, 0.015], shape: cylinder, colour: red}
  plate.n.04_2: {on: table.n.02_1, at: [0.76, 0], size: [0.24, 0.24, 0.015], shape: cylinder, colour: green}
  plate.n.04_3: {on: table.n.02_1, at: [0.76, -0.29], size: [0.24, 0.24, 0.015], shape: cylinder, colour: blue}
  block.n.03_1: {on: table.n.02_1, at: [0.52, -0.08], size: [0.05, 0.05, 0.05], colour: red}
  block.n.03_2: {on: table.n.02_1, at: [0.52, 0.28], facing_deg: 20, size: [0.05, 0.05, 0.05], colour: blue}
  block.n.03_3: {on: table.n.02_1, at: [0.52, 0.1], size: [0.05, 0.05, 0.05], colour: pink}
  block.n.03_4: {on: block.n.03_3, at: [0.52, 0.1], size: [0.05, 0.05, 0.05], colour: green}
  block.n.03_5: {on: plate.n.04_3, at: [0.76, -0.29], size: [0.05, 0.05, 0.05], colour: yellow}
  block.n.03_6: {on: table.n.02_1, at: [1.17, 0.15], size: [0.05, 0.05, 0.05], colour: orange}
  fish.n.02_1: {on: table.n.02_1, at: [0.52, -0.26], size: [0.1, 0.04, 0.035], shape: round, colour: purple}
