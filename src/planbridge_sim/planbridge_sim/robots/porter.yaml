# Shares no name with the butler, lives in a namespace, and has the newer gripper action.
version: 1
urdf: porter.urdf
srdf: porter.srdf
namespace: porter
base: {radius: 0.27, server: drive_to, behaviors: false}
frames: {map: world, odom: wheel_odom, camera: eye_optical, laser: lidar}
topics:
  battery: power/battery
  skeletons: eye/people
  joint_states: state/joints
  map: floor_plan
  image: eye/rgb
  camera_info: eye/calibration
  depth: eye/range
  detections: eye/objects
  speech: voice/say
  cmd_vel: wheels/command
  odom: wheels/odometry
  scan: lidar/ranges
  speed_limit: wheels/limit
moveit:
  node: motion_server
  move: motion/move
  cartesian_path: motion/straight_path
  execute: motion/execute
  apply_scene: motion/apply_scene
  get_scene: motion/get_scene
  event_topic: motion/event
arms:
  - group: manipulator
    home: stowed
    tool_frame: tcp
    finger_joint: jaw
    gripper_server: claw/command
    gripper_action: ParallelGripperCommand
    trajectory_server: manipulator/follow
