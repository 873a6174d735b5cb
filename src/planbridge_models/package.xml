<?xml version="1.0"?>
<package format="3">
  <name>planbridge_models</name>
  <version>0.1.0</version>
  <description>Speech, sight and language models, with no ROS. The pretrained ones are optional.</description>
  <maintainer email="maintainers@planbridge.invalid">The planbridge project</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>planbridge_scene</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-opencv</exec_depend>

  <test_depend>python3-hypothesis</test_depend>
  <test_depend>python3-pytest</test_depend>
  <test_depend>python3-pytest-timeout</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
