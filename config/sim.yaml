# The built-in simulator's robot in its house. docs/reference/configuration.md explains every key.
version: 1
robot: {id: sim-butler, name: Butler}

base: {radius: 0.27}

arms:
  arm:
    group: arm
    tool_frame: grasp_link
    home: home
    reach: [0.45, 0.92]
    handover_sec: 0.2
    controllers: [arm_controller/follow_joint_trajectory]
    gripper:
      action: gripper_controller/gripper_cmd
      joint: finger_joint
      open: 0.055
      max_width: 0.11
      finger_length: 0.07
      links: [hand_link, finger_link, thumb_link]

perception:
  tf: tf
  tf_static: tf_static
  cameras:
    head: {image: camera/color/image_raw, info: camera/color/camera_info}
  detections:
    - {topic: detections}

safety: {arm_speed: 0.8}

rooms:
  kitchen: {corners: [[0, 0], [4, 3.8]]}
  living_room: {corners: [[4, 0], [7.8, 6.4]]}
  study: {corners: [[0, 3.8], [4, 6.4]]}

furniture:
  countertop.n.01_1: {at: [0.35, 1.7], size: [0.6, 1.6, 0.88]}
  fridge.n.01_1:
    at: [2.4, 0.31]
    facing_deg: 90
    size: [0.5, 0.5, 1.36]
    inside: {floor: 0.7, ceiling: 1.32}
    door: {hinge: right, handle_height: 0.95}
  garbagecan.n.01_1:
    at: [0.36, 3.3]
    size: [0.48, 0.48, 0.4]
    inside: {opens: top}
  dining_table.n.01_1: {at: [5.9, 0.75], facing_deg: 90, size: [0.8, 1.4, 0.75], underside: 0.7}
  sofa.n.01_1: {at: [7.33, 4.0], facing_deg: 180, size: [0.8, 1.8, 0.45]}
  lamp.n.02_1:
    at: [6.6, 6.15]
    facing_deg: -90
    size: [0.24, 0.24, 1.3]
    switch: {at: [0.12, 0, 0.95], state_topic: devices/lamp_n_02_1/on}
  desk.n.01_1: {at: [0.38, 5.1], size: [0.6, 1.3, 0.74], underside: 0.69}
  drawer.n.01_1:
    at: [2.4, 6.1]
    facing_deg: -90
    size: [0.45, 0.5, 0.8]
    inside: {floor: 0.62, ceiling: 0.76}
    drawer: {handle_height: 0.69, travel: 0.3}
