# The simulator's second robot, in the world `flat`. It has a namespace, `porter`, and its own name for everything.
version: 1
robot: {id: sim-porter, name: Porter}

frames: {map: world, base: chassis}

base: {action: drive_to, map_topic: floor_plan, speed_limit_topic: wheels/limit, radius: 0.27}

moveit:
  node: motion_server
  move_action: motion/move
  execute_action: motion/execute
  cartesian_service: motion/straight_path
  apply_scene_service: motion/apply_scene
  get_scene_service: motion/get_scene
  event_topic: motion/event

arms:
  manipulator:
    group: manipulator
    tool_frame: tcp
    home: stowed
    reach: [0.45, 0.92]
    handover_sec: 0.2
    controllers: [manipulator/follow]
    gripper:
      action: claw/command
      type: ParallelGripperCommand
      joint: jaw
      open: 0.055
      max_width: 0.11
      finger_length: 0.07
      links: [palm, jaw_a, jaw_b]

perception:
  joint_states: state/joints
  tf: tf
  tf_static: tf_static
  cameras:
    eye: {image: eye/rgb, info: eye/calibration}
  detections:
    - {topic: eye/objects}

skills:
  speech_topic: voice/say
  custom:
    announce:
      description: Announce that a thing is ready
      parameters:
        object: {type: thing, description: The thing to announce}
      topic: voice/say
      type: std_msgs/msg/String
      message: {data: "The ${object.label} is ready"}
      moves: false
      conditions: (visited ?object)
      effects: (announced ?object)

safety: {arm_speed: 0.8}

rooms:
  kitchen: {corners: [[-3, -2], [0, 2]]}
  bedroom: {corners: [[0, -2], [3, 2]]}

furniture:
  table.n.02_1: {at: [-1.7, -1.55], facing_deg: 90, size: [0.7, 1.2, 0.72], underside: 0.67}
  cabinet.n.01_1:
    at: [-1.6, 1.7]
    facing_deg: -90
    size: [0.45, 0.5, 1.25]
    inside: {floor: 0.65, ceiling: 1.21}
    door: {hinge: left, handle_height: 0.9}
  shelf.n.01_1: {at: [2.72, -0.6], facing_deg: 180, size: [0.4, 1.0, 1.0], underside: 0.96}
  bed.n.01_1: {at: [1.9, 1.45], facing_deg: -90, size: [0.95, 2.0, 0.5]}
  basket.n.01_1: {at: [1.2, -1.68], facing_deg: 90, size: [0.46, 0.46, 0.35], inside: {opens: top}}
  radio.n.01_1:
    at: [-2.75, 0.1]
    size: [0.3, 0.3, 0.8]
    switch: {at: [0.05, 0, 0.8], side: top, state_topic: appliances/radio}
