# A Hello Robot Stretch 3: a lift, a telescope that points to the right, a wrist and a head, with Nav2 and no MoveIt.
# The names are those of stretch_ros2, whose driver has one action for every joint. The detector and the furniture are
# yours to supply.
version: 1
robot: {id: stretch3, name: Stretch}

base:
  radius: 0.22

moveit: {backend: none}

arms:
  arm:
    controllers: [stretch_controller/follow_joint_trajectory]
    # The hand is turned in over the base, but not so far that what it holds meets the mast.
    home: {joint_lift: 0.6, wrist_extension: 0, joint_wrist_yaw: 2.4, joint_wrist_pitch: -0.4, joint_wrist_roll: 0}
    telescopes:
      wrist_extension: [joint_arm_l3, joint_arm_l2, joint_arm_l1, joint_arm_l0]
    max_speeds: {joint_lift: 0.15, wrist_extension: 0.15} # the URDF says 1 m/s
    tool_frame: link_grasp_center
    tool_offset: -0.015
    approach_axis: x
    reach: [0.55, 0.85]
    facing_deg: -90
    arc_deg: 6 # only the wrist moves the hand along the base
    grasp_pitches_deg: [30, 50, 0] # from above, not even the wrist does
    gripper:
      action: stretch_controller/follow_joint_trajectory
      type: FollowJointTrajectory
      joint: joint_gripper_finger_left
      open: 0.4
      max_width: 0.13
      finger_length: 0.1
      fingertip: 0.022
      links: [link_gripper_s3_body, link_gripper_fingertip_left, link_gripper_fingertip_right]

head:
  action: stretch_controller/follow_joint_trajectory
  pan_joint: joint_head_pan
  tilt_joint: joint_head_tilt
  camera: head

perception:
  cameras:
    head: {image: camera/color/image_raw, info: camera/color/camera_info}
  detections:
    - {topic: detections, camera: head}

safety: {arm_speed: 0.7}

rooms:
  kitchen: {corners: [[-2, -2], [3, 2.5]]}

furniture:
  table: {at: [2, 0], facing_deg: 180, size: [0.6, 1.0, 0.74], underside: 0.7}
  counter: {at: [0, 2.1], facing_deg: -90, size: [0.6, 1.2, 0.85]}
