# Nav2 (Jazzy) for the simulator's default robot: a round differential base of radius 0.27 m with a lidar.
# It expects `map`, `scan`, `odom` and the transform from map to base_link, and commands `cmd_vel`.
# Manipulation needs a more exact stop than Nav2's default of 0.25 m and 0.25 rad: see `goal_checker`.

lifecycle_manager_navigation:
  ros__parameters:
    autostart: true
    node_names: [controller_server, planner_server, behavior_server, bt_navigator]
    bond_timeout: 20.0

bt_navigator:
  ros__parameters:
    global_frame: map
    robot_base_frame: base_link
    odom_topic: odom
    navigators: [navigate_to_pose]
    navigate_to_pose:
      plugin: nav2_bt_navigator::NavigateToPoseNavigator
    error_code_names: [compute_path_error_code, follow_path_error_code]
    # In milliseconds. The defaults abort goals on a busy computer.
    default_server_timeout: 2000
    wait_for_service_timeout: 20000

planner_server:
  ros__parameters:
    planner_plugins: [GridBased]
    costmap_update_timeout: 3.0
    GridBased:
      plugin: nav2_navfn_planner::NavfnPlanner
      # With more, a blocked goal is quietly moved, and Nav2 reports success there.
      tolerance: 0.05
      allow_unknown: false

controller_server:
  ros__parameters:
    controller_frequency: 20.0
    costmap_update_timeout: 3.0
    failure_tolerance: 1.0
    min_x_velocity_threshold: 0.001
    min_theta_velocity_threshold: 0.001
    progress_checker_plugins: [progress_checker]
    goal_checker_plugins: [goal_checker]
    controller_plugins: [FollowPath]
    progress_checker:
      plugin: nav2_controller::SimpleProgressChecker
      required_movement_radius: 0.1
      movement_time_allowance: 12.0
    goal_checker:
      plugin: nav2_controller::SimpleGoalChecker
      xy_goal_tolerance: 0.05
      yaw_goal_tolerance: 0.1
      stateful: true
    FollowPath:
      plugin: nav2_regulated_pure_pursuit_controller::RegulatedPurePursuitController
      desired_linear_vel: 0.5
      lookahead_dist: 0.35
      use_rotate_to_heading: true
      rotate_to_heading_angular_vel: 1.0
      rotate_to_heading_min_angle: 0.6
      max_angular_accel: 3.0
      approach_velocity_scaling_dist: 0.4
      min_approach_linear_velocity: 0.06
      regulated_linear_scaling_min_radius: 0.6
      regulated_linear_scaling_min_speed: 0.15
      use_cost_regulated_linear_velocity_scaling: false
      max_allowed_time_to_collision_up_to_carrot: 0.5
      transform_tolerance: 0.5

behavior_server:
  ros__parameters:
    local_frame: odom
    global_frame: map
    robot_base_frame: base_link
    transform_tolerance: 0.5
    behavior_plugins: [spin, backup, drive_on_heading, wait]
    spin:
      plugin: nav2_behaviors::Spin
    backup:
      plugin: nav2_behaviors::BackUp
    drive_on_heading:
      plugin: nav2_behaviors::DriveOnHeading
    wait:
      plugin: nav2_behaviors::Wait

# Not in `node_names`: add it there for a robot with a dock. This one goes by the dock's pose on the map.
docking_server:
  ros__parameters:
    base_frame: base_link
    fixed_frame: odom
    transform_tolerance: 0.5
    dock_plugins: [charger]
    charger:
      plugin: opennav_docking::SimpleChargingDock
      use_battery_status: true
    controller:
      v_linear_min: 0.15
      v_linear_max: 0.15

global_costmap:
  global_costmap:
    ros__parameters:
      global_frame: map
      robot_base_frame: base_link
      robot_radius: 0.27
      resolution: 0.05
      update_frequency: 2.0
      track_unknown_space: true
      transform_tolerance: 0.5
      plugins: [walls, seen, margin]
      walls:
        plugin: nav2_costmap_2d::StaticLayer
        map_subscribe_transient_local: true
      seen:
        plugin: nav2_costmap_2d::ObstacleLayer
        observation_sources: scan
        scan: {topic: /scan, data_type: LaserScan, marking: true, clearing: true, max_obstacle_height: 2.0}
      margin:
        plugin: nav2_costmap_2d::InflationLayer
        inflation_radius: 0.7
        cost_scaling_factor: 4.0

local_costmap:
  local_costmap:
    ros__parameters:
      global_frame: odom
      robot_base_frame: base_link
      robot_radius: 0.27
      # Fine cells, because the robot stops 8 cm from furniture.
      resolution: 0.025
      rolling_window: true
      width: 3
      height: 3
      update_frequency: 5.0
      publish_frequency: 2.0
      transform_tolerance: 0.5
      plugins: [seen, margin]
      seen:
        plugin: nav2_costmap_2d::ObstacleLayer
        observation_sources: scan
        scan: {topic: /scan, data_type: LaserScan, marking: true, clearing: true, max_obstacle_height: 2.0}
      margin:
        plugin: nav2_costmap_2d::InflationLayer
        inflation_radius: 0.4
        cost_scaling_factor: 4.0
