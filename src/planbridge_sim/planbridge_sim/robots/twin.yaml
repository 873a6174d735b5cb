# A base with two arms.
version: 1
urdf: twin.urdf
srdf: twin.srdf
base: {radius: 0.27}
arms:
  - group: left_arm
    tool_frame: left_grasp_link
    finger_joint: left_finger_joint
    gripper_server: left_gripper_controller/gripper_cmd
    trajectory_server: left_arm_controller/follow_joint_trajectory
  - group: right_arm
    tool_frame: right_grasp_link
    finger_joint: right_finger_joint
    gripper_server: right_gripper_controller/gripper_cmd
    trajectory_server: right_arm_controller/follow_joint_trajectory
