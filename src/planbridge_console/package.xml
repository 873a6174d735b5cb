<?xml version="1.0"?>
<package format="3">
  <name>planbridge_console</name>
  <version>0.1.0</version>
  <description>The operator's web page, and the replay of recordings.</description>
  <maintainer email="maintainers@planbridge.invalid">The planbridge project</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>action_msgs</exec_depend>
  <exec_depend>nav_msgs</exec_depend>
  <exec_depend>planbridge_msgs</exec_depend>
  <exec_depend>planbridge_protocol</exec_depend>
  <exec_depend>python3-pydantic</exec_depend>
  <exec_depend>python3-websockets</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <exec_depend>std_srvs</exec_depend>
  <exec_depend>vision_msgs</exec_depend>

  <test_depend>python3-pytest</test_depend>
  <test_depend>python3-pytest-timeout</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
