<?xml version="1.0"?>
<package format="3">
  <name>planbridge_planner</name>
  <version>0.1.0</version>
  <description>The task planner: from words to a goal, a plan and its supervision.</description>
  <maintainer email="maintainers@planbridge.invalid">The planbridge project</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>planbridge_models</exec_depend>
  <exec_depend>planbridge_protocol</exec_depend>
  <exec_depend>planbridge_scene</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-pydantic</exec_depend>
  <exec_depend>python3-websockets</exec_depend>
  <exec_depend>python3-yaml</exec_depend>
  <exec_depend>rclpy</exec_depend>

  <test_depend>python3-pytest</test_depend>
  <test_depend>python3-pytest-timeout</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
