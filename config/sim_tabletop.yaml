# A fixed arm with one skill, in the simulator's world `tabletop`. Its scene comes from the camera's pixels.
version: 1
robot: {id: sim-tabletop}
servers: {wait_sec: 60}  # also for the detector's first frame

arms:
  arm:
    group: arm
    tool_frame: grasp_link
    home: aside
    reach: [0.42, 0.92]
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
  stale_sec: 5
  cameras:
    head: {image: camera/color/image_raw, info: camera/color/camera_info, depth: camera/depth/image_raw}
  detections:
    - {topic: sight/detections, camera: head}
  labels: {fish: fish.n.02}  # this one is not alive, so it may be handled

sight:
  camera: head
  things:
    block: [0.05, 0.05, 0.05]
    plate: [0.24, 0.24, 0.015]
    fish: [0.1, 0.04, 0.035]

skills:
  without: [pick, place_on, place_inside, place_next_to, give, push, open, close, toggle_on, toggle_off, look_at]

safety: {arm_speed: 0.8}

rooms:
  lab: {corners: [[-1, -1.5], [2, 1.5]]}

furniture:
  table.n.02_1: {at: [0.82, 0], facing_deg: 180, size: [0.9, 1.2, 0.72], underside: 0.67}
