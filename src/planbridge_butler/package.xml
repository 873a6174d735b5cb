<?xml version="1.0"?>
<package format="3">
  <name>planbridge_butler</name>
  <version>0.1.0</version>
  <description>A home assistant that acts unasked. It plugs into the planner as the strategy "butler".</description>
  <maintainer email="maintainers@planbridge.invalid">The planbridge project</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>planbridge_models</exec_depend>
  <exec_depend>planbridge_planner</exec_depend>
  <exec_depend>planbridge_protocol</exec_depend>
  <exec_depend>planbridge_scene</exec_depend>
  <exec_depend>python3-lark-parser</exec_depend>
  <exec_depend>python3-pydantic</exec_depend>
  <exec_depend>python3-yaml</exec_depend>

  <test_depend>python3-hypothesis</test_depend>
  <test_depend>python3-pytest</test_depend>
  <test_depend>python3-pytest-timeout</test_depend>
  <test_depend>python3-websockets</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
