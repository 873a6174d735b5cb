<?xml version="1.0"?>
<package format="3">
  <name>planbridge</name>
  <version>0.1.0</version>
  <description>The planbridge command line, launch files and example configurations.</description>
  <maintainer email="maintainers@planbridge.invalid">The planbridge project</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>action_msgs</exec_depend>
  <exec_depend>ament_index_python</exec_depend>
  <exec_depend>diagnostic_msgs</exec_depend>
  <exec_depend>launch</exec_depend>
  <exec_depend>launch_ros</exec_depend>
  <exec_depend>planbridge_bridge</exec_depend>
  <exec_depend>planbridge_butler</exec_depend>
  <exec_depend>planbridge_console</exec_depend>
  <exec_depend>planbridge_models</exec_depend>
  <exec_depend>planbridge_msgs</exec_depend>
  <exec_depend>planbridge_planner</exec_depend>
  <exec_depend>planbridge_protocol</exec_depend>
  <exec_depend>planbridge_scene</exec_depend>
  <exec_depend>planbridge_sim</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>ros2launch</exec_depend>
  <exec_depend>sensor_msgs</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <exec_depend>std_srvs</exec_depend>
  <exec_depend>unique_identifier_msgs</exec_depend>
  <exec_depend>vision_msgs</exec_depend>
  <exec_depend>visualization_msgs</exec_depend>

  <test_depend>lifecycle_msgs</test_depend>
  <test_depend>nav2_msgs</test_depend>
  <test_depend>python3-pytest</test_depend>
  <test_depend>python3-pytest-timeout</test_depend>
  <test_depend>python3-websockets</test_depend>
  <test_depend>python3-yaml</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
