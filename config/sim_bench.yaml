# A fixed arm at a work table, in the simulator's world `bench`.
version: 1
robot: {id: sim-bench}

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
  workshop: {corners: [[-1, -1.5], [2, 1.5]]}

furniture:
  table.n.02_1: {at: [0.7, 0.1], facing_deg: 180, size: [0.6, 0.9, 0.72], underside: 0.67}
  box.n.01_1: {at: [0.35, -0.62], facing_deg: 90, size: [0.36, 0.36, 0.7], inside: {opens: top, floor: 0.55}}
