<?xml version="1.0"?>
<package format="3">
  <name>planbridge_protocol</name>
  <version>0.1.0</version>
  <description>The wire protocol between a robot and a task planner.</description>
  <maintainer email="maintainers@planbridge.invalid">The planbridge project</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>python3-jsonschema</exec_depend>
  <exec_depend>python3-pydantic</exec_depend>
  <exec_depend>python3-websockets</exec_depend>

  <test_depend>python3-hypothesis</test_depend>
  <test_depend>python3-pytest</test_depend>
  <test_depend>python3-pytest-timeout</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
