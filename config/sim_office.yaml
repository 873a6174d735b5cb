# The simulator's base without an arm, in the world `office`. It docks through Nav2, and its detector gives skeletons.
version: 1
robot: {id: sim-courier, name: Courier}

base:
  radius: 0.22
  dock: {server: nav2, at: [0.45, 1.1], facing_deg: 180, speed: 0.15}

perception:
  tf: tf
  tf_static: tf_static
  cameras:
    head: {image: camera/color/image_raw, info: camera/color/camera_info, range: [0.3, 3.5]}
  detections:
    - {topic: detections}
    - {topic: yolo/detections_3d, type: DetectionArray}

rooms:
  hallway: {corners: [[0, 0], [10.5, 2.2]]}
  office: {corners: [[0, 2.2], [3.5, 6]]}
  kitchen: {corners: [[3.5, 2.2], [7, 6]]}
  lab: {corners: [[7, 2.2], [10.5, 6]]}

furniture:
  desk.n.01_1: {at: [1.2, 5.5], facing_deg: -90, size: [0.8, 1.6, 0.74], underside: 0.69}
  printer.n.03_1: {at: [3.1, 5.55], facing_deg: -90, size: [0.6, 0.6, 1.0]}
  countertop.n.01_1: {at: [4.6, 5.63], facing_deg: -90, size: [0.6, 1.9, 0.9]}
  dining_table.n.01_1: {at: [6.45, 4.6], facing_deg: 180, size: [0.8, 1.2, 0.74], underside: 0.69}
  workbench.n.01_1: {at: [8.7, 5.55], facing_deg: -90, size: [0.75, 2.4, 0.85], underside: 0.8}
  sofa.n.01_1: {at: [10.02, 1.1], facing_deg: 180, size: [0.8, 1.6, 0.45]}
