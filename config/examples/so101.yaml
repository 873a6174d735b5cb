# An SO-101: five joints and one moving jaw, clamped to a table, with no MoveIt.
# The joints and links are those of so101_new_calib.urdf in TheRobotStudio/SO-ARM100. Its maker ships no ROS driver, so
# the controllers have ros2_control's usual names. The camera, the detector and the furniture are yours to supply.
version: 1
robot: {id: so101, name: SO-101}

frames:
  map: base_link
  floor_z: -0.74 # the arm stands on a table of this height

moveit: {backend: none}

arms:
  arm:
    controllers: [arm_controller/follow_joint_trajectory]
    home: {shoulder_pan: 0, shoulder_lift: -1.2, elbow_flex: 0.5, wrist_flex: 1.2, wrist_roll: 0}
    # The URDF says 10 rad/s, which is more than twice what the servos can do.
    max_speeds: {shoulder_pan: 3, shoulder_lift: 3, elbow_flex: 3, wrist_flex: 3, wrist_roll: 3}
    tool_frame: gripper_frame_link # at the tip of the fixed jaw
    tool_offset: -0.015
    closing_axis: x
    reach: [0.15, 0.33]
    arc_deg: 80
    grasp_pitches_deg: [90, 70, 45]
    approach_distance: 0.05
    lift_distance: 0.04
    gripper:
      action: gripper_controller/gripper_cmd
      joint: gripper
      open: 1.0
      closed: -0.17
      max_width: 0.085
      moving_finger: negative
      finger_length: 0.05
      fingertip: 0.022
      links: [gripper_link, moving_jaw_so101_v1_link]

perception:
  cameras:
    table: {image: camera/color/image_raw, info: camera/color/camera_info}
  detections:
    - {topic: detections}

rooms:
  lab: {corners: [[-1, -1.5], [2, 1.5]]}

furniture:
  table: {at: [0.2, 0], facing_deg: 180, size: [0.6, 0.9, 0.74], underside: 0.7}
  box: {at: [0.16, -0.18], facing_deg: 180, size: [0.18, 0.18, 0.78], underside: 0.74, inside: {opens: top, floor: 0.745}}
