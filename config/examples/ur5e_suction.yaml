# A Universal Robots UR5e with MoveIt, and a suction cup on the tool connector.
# The names are those of ur_robot_driver and ur_moveit_config. The cup, the detector and the furniture are yours to supply.
version: 1
robot: {id: ur5e, name: UR5e}

frames:
  map: world
  base: base_link
  floor_z: -0.75 # `world` is at the arm's foot, on a pedestal of this height

arms:
  ur5e:
    group: ur_manipulator
    tool_frame: tool0
    tool_offset: 0.12 # from the flange to the cup's lip
    # With the tool pointing down. The SRDF's `home` and `up` are stretched out, and so singular.
    home:
      shoulder_pan_joint: 0
      shoulder_lift_joint: -1.92
      elbow_joint: 1.57
      wrist_1_joint: -1.22
      wrist_2_joint: -1.57
      wrist_3_joint: 0
    reach: [0.3, 0.8]
    # After Jazzy, the driver starts joint_trajectory_controller in its place.
    controllers: [scaled_joint_trajectory_controller/follow_joint_trajectory]
    suction:
      service: io_and_status_controller/set_io
      pin: 16 # tool output 0. The control box has 0 to 7, and 8 to 15 as configurable ones
      vacuum: {topic: io_and_status_controller/io_states, pin: 16} # a vacuum switch on tool input 0
      diameter: 0.03
      # Add the tool to the URDF, without its soft cup, and list its link here too.
      links: [tool0, wrist_3_link]

perception:
  detections:
    - {topic: detections}

rooms:
  cell: {corners: [[-1, -1.5], [2, 1.5]]}

# Leave out what the arm is bolted to: MoveIt would take it for a collision.
furniture:
  table: {at: [0.7, 0.1], facing_deg: 180, size: [0.6, 0.9, 0.72], underside: 0.67}
  box: {at: [0.35, -0.62], facing_deg: 90, size: [0.36, 0.36, 0.7], inside: {opens: top, floor: 0.55}}
