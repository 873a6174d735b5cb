<?xml version="1.0"?>
<package format="3">
  <name>planbridge_sim</name>
  <version>0.1.0</version>
  <description>A simulated mobile manipulator behind the standard ROS interfaces.</description>
  <maintainer email="maintainers@planbridge.invalid">The planbridge project</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>planbridge_scene</exec_depend>
  <exec_depend>rclpy</exec_depend>

  <test_depend>python3-pytest</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
