# Three rooms in an L, far from the map's origin.
version: 1
robot: butler
start: {at: [12.4, -5.0], facing_deg: 90}

rooms:
  living_room: {corners: [[10, -7], [14.4, -3]]}
  kitchen: {corners: [[14.4, -7], [17.6, -3]]}
  bedroom: {corners: [[10, -3], [14.4, 0.2]]}

walls:
  - [[10, -7], [17.6, -7], [17.6, -3], [14.4, -3], [14.4, 0.2], [10, 0.2], [10, -7]]
  - [[14.4, -7], [14.4, -5.7]]
  - [[14.4, -4.4], [14.4, -3], [13.7, -3]]
  - [[10, -3], [12.4, -3]]

furniture:
  sofa.n.01_1: {at: [10.47, -5.0], size: [0.8, 1.7, 0.46], colour: grey}
  coffee_table.n.01_1: {at: [12.4, -6.45], facing_deg: 105, size: [0.55, 0.95, 0.45], underside: 0.41, colour: black}
  countertop.n.01_1: {at: [17.24, -5.4], facing_deg: 180, size: [0.6, 1.8, 0.86], colour: white}
  table.n.02_1: {at: [15.6, -3.48], facing_deg: -90, size: [0.7, 1.0, 0.73], underside: 0.68, colour: brown}
  basket.n.01_1: {at: [15.4, -6.62], facing_deg: 70, size: [0.44, 0.5, 0.36], inside: {opens: top}, colour: brown}
  bed.n.01_1: {at: [11.08, -0.42], facing_deg: -90, size: [1.1, 2.0, 0.52], colour: pink}
  desk.n.01_1: {at: [14.03, -0.7], facing_deg: 180, size: [0.6, 1.2, 0.75], underside: 0.7, colour: beige}
  shelf.n.01_1: {at: [11.0, -2.77], facing_deg: 90, size: [0.34, 0.9, 1.3], underside: 1.27, colour: white}
  shelf.n.01_2: {at: [11.0, -2.77], facing_deg: 90, size: [0.34, 0.9, 0.8], underside: 0.77, colour: white}
  shelf.n.01_3: {at: [11.0, -2.77], facing_deg: 90, size: [0.34, 0.9, 0.35], underside: 0.32, colour: white}

things:
  orange.n.01_1: {on: countertop.n.01_1, at: [17.08, -5.0], size: [0.07, 0.07, 0.07], shape: round, colour: orange}
  milk.n.01_1: {on: countertop.n.01_1, at: [17.1, -5.7], size: [0.065, 0.065, 0.17], colour: white}
  banana.n.02_1:
    {on: table.n.02_1, at: [15.8, -3.67], facing_deg: 80, size: [0.16, 0.04, 0.04], shape: round, colour: yellow}
  cup.n.01_1: {on: coffee_table.n.01_1, at: [12.46, -6.29], size: [0.07, 0.07, 0.09], shape: cylinder, colour: white}
  sock.n.01_1: {on: bed.n.01_1, at: [11.7, -0.8], facing_deg: 70, size: [0.14, 0.05, 0.04], colour: blue}
  pear.n.01_1: {on: desk.n.01_1, at: [13.88, -1.0], size: [0.06, 0.06, 0.09], shape: round, colour: green}
  book.n.02_1: {on: desk.n.01_1, at: [13.92, -0.55], size: [0.13, 0.04, 0.19], colour: red}

people:
  person.n.01_1: {at: [11.3, -3.55], facing_deg: -45}
