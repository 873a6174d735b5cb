# A workshop with a store behind a doorway. The robot starts in reach of everything that it is asked to handle.
version: 1
robot: butler
start: {at: [1.15, 1.5], facing_deg: 180}

rooms:
  workshop: {corners: [[-0.5, 0], [3.2, 3]]}
  store: {corners: [[3.2, 0], [5, 3]]}

# Out of the arm's reach at the start, where the robot works without a map.
walls:
  - [[-0.5, 0], [5, 0], [5, 3], [-0.5, 3], [-0.5, 0]]
  - [[3.2, 0], [3.2, 1.6]]
  - [[3.2, 2.7], [3.2, 3]]

furniture:
  table.n.02_1: {at: [0.4, 1.5], size: [0.6, 0.7, 0.75]}
  shelf.n.01_1: {at: [0.75, 0.85], size: [0.4, 0.4, 0.6]}
  cabinet.n.01_1: {at: [0.3, 2.6], size: [0.4, 0.4, 2.3]}
  # Narrower than the open hand, which gets above the egg but not down to it.
  pot.n.01_1: {at: [0.8, 2.1], size: [0.12, 0.12, 0.7], inside: {opens: top, floor: 0.62}}

things:
  apple.n.01_1: {on: table.n.02_1, at: [0.48, 1.6], size: [0.07, 0.07, 0.07], shape: round}
  # Between the apple and the shelf.
  carton.n.02_1: {on: table.n.02_1, at: [0.55, 1.3], size: [0.25, 0.08, 0.3]}
  lemon.n.01_1: {on: cabinet.n.01_1, at: [0.4, 2.5], size: [0.06, 0.06, 0.06], shape: round}
  egg.n.02_1: {inside: pot.n.01_1, at: [0.8, 2.1], size: [0.04, 0.04, 0.05], shape: round}

people:
  person.n.01_1: {at: [2.4, 0.4]}
