# Three rooms and one person. Lengths are metres on the map; docs/reference/simulator.md explains every key.
version: 1
robot: butler
start: {at: [2.6, 2.4], facing_deg: 180}

rooms:
  kitchen: {corners: [[0, 0], [4, 3.8]]}
  living_room: {corners: [[4, 0], [7.8, 6.4]]}
  study: {corners: [[0, 3.8], [4, 6.4]]}

walls:
  - [[0, 0], [7.8, 0], [7.8, 6.4], [0, 6.4], [0, 0]]
  - [[4, 0], [4, 1.7]]
  - [[4, 3.0], [4, 4.4]]
  - [[4, 5.6], [4, 6.4]]
  - [[0, 3.8], [2.0, 3.8]]
  - [[3.2, 3.8], [4, 3.8]]

furniture:
  countertop.n.01_1: {at: [0.35, 1.7], size: [0.6, 1.6, 0.88], colour: beige}
  fridge.n.01_1:
    at: [2.4, 0.31]
    facing_deg: 90
    size: [0.5, 0.5, 1.36]
    inside: {floor: 0.7, ceiling: 1.32}
    door: {hinge: right, handle_height: 0.95}
    colour: white
  garbagecan.n.01_1:
    at: [0.36, 3.3]
    size: [0.48, 0.48, 0.4]
    inside: {opens: top}
    colour: grey
  dining_table.n.01_1: {at: [5.9, 0.75], facing_deg: 90, size: [0.8, 1.4, 0.75], underside: 0.7, colour: brown}
  sofa.n.01_1: {at: [7.33, 4.0], facing_deg: 180, size: [0.8, 1.8, 0.45], colour: blue}
  lamp.n.02_1:
    at: [6.6, 6.15]
    facing_deg: -90
    size: [0.24, 0.24, 1.3]
    switch: {at: [0.12, 0, 0.95], state_topic: devices/lamp_n_02_1/on}
    colour: yellow
  desk.n.01_1: {at: [0.38, 5.1], size: [0.6, 1.3, 0.74], underside: 0.69, colour: brown}
  drawer.n.01_1:
    at: [2.4, 6.1]
    facing_deg: -90
    size: [0.45, 0.5, 0.8]
    inside: {floor: 0.62, ceiling: 0.76}
    drawer: {handle_height: 0.69, travel: 0.3}
    colour: beige

things:
  apple.n.01_1: {on: countertop.n.01_1, at: [0.48, 1.7], size: [0.07, 0.07, 0.07], shape: round, colour: red}
  bread.n.01_1: {on: countertop.n.01_1, at: [0.44, 2.15], size: [0.18, 0.08, 0.08], colour: brown}
  carrot.n.03_1: {on: countertop.n.01_1, at: [0.46, 1.35], size: [0.15, 0.035, 0.035], shape: round, colour: orange}
  orange_juice.n.01_1: {on: countertop.n.01_1, at: [0.42, 1.05], size: [0.065, 0.065, 0.17], colour: orange}
  milk.n.01_1: {inside: fridge.n.01_1, at: [2.56, 0.2], size: [0.065, 0.065, 0.17], colour: white}
  banana.n.02_1:
    {on: dining_table.n.01_1, at: [5.45, 0.96], facing_deg: 70, size: [0.16, 0.04, 0.04], shape: round, colour: yellow}
  orange.n.01_1: {on: dining_table.n.01_1, at: [5.8, 0.98], size: [0.07, 0.07, 0.07], shape: round, colour: orange}
  bowl.n.01_1:
    {on: dining_table.n.01_1, at: [6.12, 0.93], facing_deg: 90, size: [0.18, 0.095, 0.05], hollow: true, colour: white}
  mug.n.04_1: {on: dining_table.n.01_1, at: [6.44, 0.98], size: [0.075, 0.075, 0.09], shape: cylinder, colour: red}
  mug.n.04_2: {on: desk.n.01_1, at: [0.5, 5.5], size: [0.075, 0.075, 0.09], shape: cylinder, colour: blue}
  pear.n.01_1: {on: desk.n.01_1, at: [0.52, 4.75], size: [0.06, 0.06, 0.09], shape: round, colour: green}
  book.n.02_1: {on: desk.n.01_1, at: [0.46, 5.13], size: [0.13, 0.04, 0.19], colour: green}
  sponge.n.01_1: {inside: drawer.n.01_1, at: [2.4, 6.02], size: [0.09, 0.06, 0.04], colour: yellow}

people:
  person.n.01_1: {at: [5.3, 5.7], facing_deg: -70}
