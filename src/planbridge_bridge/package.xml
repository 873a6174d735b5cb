<?xml version="1.0"?>
<package format="3">
  <name>planbridge_bridge</name>
  <version>0.1.0</version>
  <description>The node that connects a robot's Nav2, MoveIt and sensors to a task planner.</description>
  <maintainer email="maintainers@planbridge.invalid">The planbridge project</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>planbridge_msgs</exec_depend>
  <exec_depend>planbridge_protocol</exec_depend>
  <exec_depend>planbridge_scene</exec_depend>
  <exec_depend>rclpy</exec_depend>

  <test_depend>python3-pytest</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
