<?xml version="1.0"?>
<!-- A base with a camera and no arm. -->
<robot name="rover">
  <material name="white"><color rgba="0.92 0.92 0.9 1"/></material>
  <material name="grey"><color rgba="0.55 0.58 0.62 1"/></material>
  <material name="dark"><color rgba="0.16 0.17 0.2 1"/></material>
  <material name="orange"><color rgba="0.95 0.5 0.12 1"/></material>
  <link name="base_link">
    <inertial>
      <origin xyz="0 0 0.1"/><mass value="45"/>
      <inertia ixx="0.726" iyy="0.726" izz="1.09" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.15"/><geometry><cylinder radius="0.22" length="0.22"/></geometry><material name="white"/></visual>
    <collision><origin xyz="0 0 0.15"/><geometry><cylinder radius="0.22" length="0.22"/></geometry></collision>
  </link>
  <link name="left_wheel_link">
    <inertial>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/><mass value="1.5"/>
      <inertia ixx="0.0026" iyy="0.0026" izz="0.0048" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0" rpy="1.5708 0 0"/><geometry><cylinder radius="0.08" length="0.04"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0 0 0" rpy="1.5708 0 0"/><geometry><cylinder radius="0.08" length="0.04"/></geometry></collision>
  </link>
  <joint name="left_wheel_joint" type="continuous">
    <parent link="base_link"/><child link="left_wheel_link"/><origin xyz="0 0.162963 0.08"/>
    <axis xyz="0 1 0"/><limit effort="40" velocity="15"/>
  </joint>
  <link name="right_wheel_link">
    <inertial>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/><mass value="1.5"/>
      <inertia ixx="0.0026" iyy="0.0026" izz="0.0048" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0" rpy="1.5708 0 0"/><geometry><cylinder radius="0.08" length="0.04"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0 0 0" rpy="1.5708 0 0"/><geometry><cylinder radius="0.08" length="0.04"/></geometry></collision>
  </link>
  <joint name="right_wheel_joint" type="continuous">
    <parent link="base_link"/><child link="right_wheel_link"/><origin xyz="0 -0.162963 0.08"/>
    <axis xyz="0 1 0"/><limit effort="40" velocity="15"/>
  </joint>
  <link name="front_caster_link">
    <inertial>
      <origin xyz="0 0 0"/><mass value="0.3"/>
      <inertia ixx="0.000108" iyy="0.000108" izz="0.000108" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><sphere radius="0.03"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0 0 0"/><geometry><sphere radius="0.03"/></geometry></collision>
  </link>
  <joint name="front_caster_joint" type="fixed">
    <parent link="base_link"/><child link="front_caster_link"/><origin xyz="0.185 0 0.03"/>
  </joint>
  <link name="rear_caster_link">
    <inertial>
      <origin xyz="0 0 0"/><mass value="0.3"/>
      <inertia ixx="0.000108" iyy="0.000108" izz="0.000108" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><sphere radius="0.03"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0 0 0"/><geometry><sphere radius="0.03"/></geometry></collision>
  </link>
  <joint name="rear_caster_joint" type="fixed">
    <parent link="base_link"/><child link="rear_caster_link"/><origin xyz="-0.185 0 0.03"/>
  </joint>
  <link name="laser_link"/>
  <joint name="laser_joint" type="fixed">
    <parent link="base_link"/><child link="laser_link"/><origin xyz="0 0 0.2"/>
  </joint>
  <link name="mast_link">
    <inertial>
      <origin xyz="0 0 0.52"/><mass value="4"/>
      <inertia ixx="0.364" iyy="0.363" izz="0.00547" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.52"/><geometry><box size="0.08 0.1 1.04"/></geometry><material name="grey"/></visual>
    <collision><origin xyz="0 0 0.52"/><geometry><box size="0.08 0.1 1.04"/></geometry></collision>
    <visual><origin xyz="0.09 0 1.01"/><geometry><box size="0.1 0.08 0.06"/></geometry><material name="grey"/></visual>
    <collision><origin xyz="0.09 0 1.01"/><geometry><box size="0.1 0.08 0.06"/></geometry></collision>
  </link>
  <joint name="mast_joint" type="fixed">
    <parent link="base_link"/><child link="mast_link"/><origin xyz="-0.14 0 0.26"/>
  </joint>
  <link name="camera_link"/>
  <joint name="camera_joint" type="fixed">
    <parent link="mast_link"/><child link="camera_link"/><origin xyz="0.16 0 1.01" rpy="0 0.61 0"/>
  </joint>
  <link name="camera_optical_frame"/>
  <joint name="camera_optical_joint" type="fixed">
    <parent link="camera_link"/><child link="camera_optical_frame"/><origin xyz="0 0 0" rpy="-1.5707963 0 -1.5707963"/>
  </joint>
</robot>
