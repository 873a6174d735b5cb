# A PAL Robotics TIAGo with the PAL gripper: a base, a torso that lifts the arm, and a head with a camera.
# The names and poses are those of tiago_robot, tiago_moveit_config and pmb2_navigation for Humble, and the hand's lengths
# those of its meshes. The detector and the furniture are yours to supply.
version: 1
robot: {id: tiago, name: TIAGo}

frames: {base: base_footprint}

base:
  radius: 0.275

arms:
  arm:
    group: arm_torso
    tool_frame: gripper_grasping_frame
    tool_offset: 0.08 # that frame lies near the fingers' roots
    approach_axis: x
    home: # the SRDF has no states; this is where PAL's motion `home` ends
      torso_lift_joint: 0.15
      arm_1_joint: 0.2
      arm_2_joint: -1.34
      arm_3_joint: -0.2
      arm_4_joint: 1.94
      arm_5_joint: -1.57
      arm_6_joint: 1.37
      arm_7_joint: 0
    reach: [0.45, 0.85]
    controllers: [arm_controller/follow_joint_trajectory, torso_controller/follow_joint_trajectory]
    gripper:
      action: gripper_controller/follow_joint_trajectory
      type: FollowJointTrajectory
      joint: gripper_left_finger_joint
      coupled_joints: {gripper_right_finger_joint: 1}
      open: 0.044
      max_width: 0.088
      finger_length: 0.1
      fingertip: 0.02
      links: [gripper_link, gripper_left_finger_link, gripper_right_finger_link]

head:
  action: head_controller/follow_joint_trajectory
  pan_joint: head_1_joint
  tilt_joint: head_2_joint
  camera: head

perception:
  cameras:
    head: {image: head_front_camera/rgb/image_raw, info: head_front_camera/rgb/camera_info}
  detections:
    - {topic: detections, camera: head}

rooms:
  kitchen: {corners: [[0, 0], [4, 3.8]]}

furniture:
  table: {at: [2, 2], facing_deg: 180, size: [0.8, 1.4, 0.75], underside: 0.7}
