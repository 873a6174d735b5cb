# One floor of an office, for a base without an arm.
version: 1
robot: courier
start: {at: [2.2, 1.1], facing_deg: 0}
dock: {at: [0.45, 1.1], facing_deg: 180}

rooms:
  hallway: {corners: [[0, 0], [10.5, 2.2]]}
  office: {corners: [[0, 2.2], [3.5, 6]]}
  kitchen: {corners: [[3.5, 2.2], [7, 6]]}
  lab: {corners: [[7, 2.2], [10.5, 6]]}

walls:
  - [[0, 0], [10.5, 0], [10.5, 6], [0, 6], [0, 0]]
  - [[0, 2.2], [1.7, 2.2]]
  - [[2.9, 2.2], [4.6, 2.2]]
  - [[5.8, 2.2], [7.6, 2.2]]
  - [[8.8, 2.2], [10.5, 2.2]]
  - [[3.5, 2.2], [3.5, 6]]
  - [[7, 2.2], [7, 6]]

furniture:
  desk.n.01_1: {at: [1.2, 5.5], facing_deg: -90, size: [0.8, 1.6, 0.74], underside: 0.69, colour: brown}
  printer.n.03_1: {at: [3.1, 5.55], facing_deg: -90, size: [0.6, 0.6, 1.0], colour: grey}
  countertop.n.01_1: {at: [4.6, 5.63], facing_deg: -90, size: [0.6, 1.9, 0.9], colour: white}
  dining_table.n.01_1: {at: [6.45, 4.6], facing_deg: 180, size: [0.8, 1.2, 0.74], underside: 0.69, colour: beige}
  workbench.n.01_1: {at: [8.7, 5.55], facing_deg: -90, size: [0.75, 2.4, 0.85], underside: 0.8, colour: blue}
  sofa.n.01_1: {at: [10.02, 1.1], facing_deg: 180, size: [0.8, 1.6, 0.45], colour: purple}

things:
  laptop.n.01_1: {on: desk.n.01_1, at: [1.6, 5.35], size: [0.3, 0.22, 0.03], colour: black}
  mug.n.04_1: {on: countertop.n.01_1, at: [4.1, 5.5], size: [0.08, 0.08, 0.1], shape: cylinder, colour: red}
  mug.n.04_2: {on: countertop.n.01_1, at: [4.6, 5.5], size: [0.08, 0.08, 0.1], shape: cylinder, colour: blue}
  mug.n.04_3: {on: countertop.n.01_1, at: [5.1, 5.5], size: [0.08, 0.08, 0.1], shape: cylinder, colour: yellow}
  drill.n.01_1: {on: workbench.n.01_1, at: [8.3, 5.4], size: [0.2, 0.06, 0.18], colour: green}

people:
  person.n.01_1: {at: [4.0, 0.6], facing_deg: 160, leads_to: [4.5, 4.2]}
  person.n.01_2: {at: [0.9, 4.65], facing_deg: 90, posture: sitting}
  person.n.01_3: {at: [9.6, 3.6], facing_deg: -120, gesture: waving, follows_to: hallway}
  person.n.01_4: {at: [7.8, 4.7], facing_deg: 90, posture: sitting}
