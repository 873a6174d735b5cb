# MoveIt (Jazzy) for the simulator's default robot, as one ROS parameter file for both `move_group` and moveit_py.
# `robot_description` and `robot_description_semantic` come beside it, as parameters or on the topics of those names.

/**:
  ros__parameters:
    robot_description_kinematics:
      arm:
        kinematics_solver: kdl_kinematics_plugin/KDLKinematicsPlugin
        kinematics_solver_timeout: 0.05

    # A URDF has no accelerations, and MoveIt times no path without them.
    robot_description_planning:
      joint_limits:
        lift_joint: {has_acceleration_limits: true, max_acceleration: 1.0}
        shoulder_pan_joint: {has_acceleration_limits: true, max_acceleration: 3.0}
        shoulder_pitch_joint: {has_acceleration_limits: true, max_acceleration: 3.0}
        elbow_joint: {has_acceleration_limits: true, max_acceleration: 3.0}
        wrist_pitch_joint: {has_acceleration_limits: true, max_acceleration: 4.0}
        wrist_yaw_joint: {has_acceleration_limits: true, max_acceleration: 4.0}
        wrist_roll_joint: {has_acceleration_limits: true, max_acceleration: 5.0}

    ompl:
      planning_plugins: [ompl_interface/OMPLPlanner]
      request_adapters:
        - default_planning_request_adapters/ResolveConstraintFrames
        - default_planning_request_adapters/ValidateWorkspaceBounds
        - default_planning_request_adapters/CheckStartStateBounds
        - default_planning_request_adapters/CheckStartStateCollision
      response_adapters:
        - default_planning_response_adapters/AddTimeOptimalParameterization
        - default_planning_response_adapters/ValidateSolution
      # The default of 0.1 rad rounds a path's corners into the obstacles that they avoid.
      totg: {path_tolerance: 0.01}
      planner_configs:
        RRTConnect: {type: "geometric::RRTConnect"}
      arm:
        planner_configs: [RRTConnect]
        default_planner_config: RRTConnect
        # The default steps over shelves and doors.
        longest_valid_segment_fraction: 0.002

    moveit_controller_manager: moveit_simple_controller_manager/MoveItSimpleControllerManager
    moveit_simple_controller_manager:
      controller_names: [arm_controller]
      arm_controller:
        type: FollowJointTrajectory
        action_ns: follow_joint_trajectory
        default: true
        joints:
          - lift_joint
          - shoulder_pan_joint
          - shoulder_pitch_joint
          - elbow_joint
          - wrist_pitch_joint
          - wrist_yaw_joint
          - wrist_roll_joint
    # A simulator on a busy computer falls behind the wall clock.
    trajectory_execution:
      allowed_execution_duration_scaling: 2.0
      allowed_goal_duration_margin: 3.0

/**/move_group:
  ros__parameters:
    planning_pipelines: [ompl]
    default_planning_pipeline: ompl

/**/moveit_py:
  ros__parameters:
    planning_pipelines:
      pipeline_names: [ompl]
    plan_request_params:
      planning_pipeline: ompl
