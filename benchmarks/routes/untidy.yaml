# Four rooms in a horseshoe, so that the first and the last share a wall, and ten things that lie about.
version: 1
robot: butler
start: {at: [5.5, 2.0], facing_deg: 180}

rooms:
  kitchen: {corners: [[0, 0], [4, 3.6]]}
  living_room: {corners: [[4, 0], [8, 3.6]]}
  study: {corners: [[4, 3.6], [8, 7.2]]}
  bedroom: {corners: [[0, 3.6], [4, 7.2]]}

walls:
  - [[0, 0], [8, 0], [8, 7.2], [0, 7.2], [0, 0]]
  - [[0, 3.6], [5.2, 3.6]]
  - [[6.5, 3.6], [8, 3.6]]
  - [[4, 0], [4, 1.4]]
  - [[4, 2.7], [4, 4.4]]
  - [[4, 5.7], [4, 7.2]]

furniture:
  countertop.n.01_1: {at: [0.37, 1.8], size: [0.6, 1.8, 0.88]}
  cabinet.n.01_1: {at: [2.4, 0.3], facing_deg: 90, size: [0.45, 1.0, 0.8]}
  dining_table.n.01_1: {at: [5.9, 0.47], facing_deg: 90, size: [0.8, 1.4, 0.75], underside: 0.7}
  sofa.n.01_1: {at: [7.53, 2.4], facing_deg: 180, size: [0.8, 1.6, 0.45]}
  desk.n.01_1: {at: [6.2, 6.83], facing_deg: -90, size: [0.6, 1.3, 0.74], underside: 0.69}
  bed.n.01_1: {at: [0.57, 5.4], size: [1.0, 2.0, 0.5]}
  nightstand.n.01_1: {at: [2.7, 6.9], facing_deg: -90, size: [0.45, 0.7, 0.6]}

things:
  apple.n.01_1: {on: desk.n.01_1, at: [5.8, 6.68], size: &apple [0.07, 0.07, 0.07], shape: round}
  apple.n.01_2: {on: sofa.n.01_1, at: [7.3, 2.0], size: *apple, shape: round}
  apple.n.01_3: {on: nightstand.n.01_1, at: [2.53, 6.82], size: *apple, shape: round}
  apple.n.01_4: {on: dining_table.n.01_1, at: [5.5, 0.7], size: *apple, shape: round}
  can.n.01_1: {on: cabinet.n.01_1, at: [2.15, 0.38], size: &can [0.065, 0.065, 0.11], shape: cylinder}
  can.n.01_2: {on: nightstand.n.01_1, at: [2.87, 6.82], size: *can, shape: cylinder}
  can.n.01_3: {on: desk.n.01_1, at: [6.2, 6.68], size: *can, shape: cylinder}
  sock.n.01_1: {on: cabinet.n.01_1, at: [2.65, 0.38], facing_deg: 90, size: &sock [0.14, 0.05, 0.04]}
  sock.n.01_2: {on: sofa.n.01_1, at: [7.3, 2.7], size: *sock}
  sock.n.01_3: {on: desk.n.01_1, at: [6.6, 6.68], facing_deg: 90, size: *sock}
