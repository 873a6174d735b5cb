# A TurtleBot 4 with Nav2: a base and a camera, and no arm. It drives, docks, takes pictures and speaks.
# The names are those of turtlebot4_navigation and the OAK-D driver. The rooms and places are yours to measure.
version: 1
robot: {id: turtlebot4, name: TurtleBot 4}

base:
  radius: 0.175 # robot_radius in its nav2.yaml
  arrival_tolerance: 0.35 # a little more than its xy_goal_tolerance
  # Docking needs irobot_create_msgs sourced. With the dock's place, the robot finds it from any room.
  # dock: {at: [3.2, 5.7], facing_deg: 90}

perception:
  tf: tf # its launch files keep TF inside the namespace
  tf_static: tf_static
  cameras:
    oakd: {image: oakd/rgb/preview/image_raw, info: oakd/rgb/preview/camera_info}

rooms:
  kitchen: {corners: [[0, 0], [4, 3.8]]}
  living_room: {corners: [[4, 0], [7.8, 6.4]]}
  study: {corners: [[0, 3.8], [4, 6.4]]}

places:
  charger: {at: [3.2, 5.0], facing_deg: 90}

furniture:
  sofa: {at: [7.33, 4.0], facing_deg: 180, size: [0.8, 1.8, 0.45]}
