<?xml version="1.0"?>
<!-- A mobile manipulator that shares no frame, joint or group name with the butler. -->
<robot name="porter">
  <material name="white"><color rgba="0.92 0.92 0.9 1"/></material>
  <material name="grey"><color rgba="0.55 0.58 0.62 1"/></material>
  <material name="dark"><color rgba="0.16 0.17 0.2 1"/></material>
  <material name="orange"><color rgba="0.95 0.5 0.12 1"/></material>
  <link name="chassis">
    <inertial>
      <origin xyz="0 0 0.1"/><mass value="45"/>
      <inertia ixx="1" iyy="1" izz="1.64" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.15"/><geometry><cylinder radius="0.27" length="0.22"/></geometry><material name="white"/></visual>
    <collision><origin xyz="0 0 0.15"/><geometry><cylinder radius="0.27" length="0.22"/></geometry></collision>
  </link>
  <link name="tyre_l">
    <inertial>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/><mass value="1.5"/>
      <inertia ixx="0.0026" iyy="0.0026" izz="0.0048" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0" rpy="1.5708 0 0"/><geometry><cylinder radius="0.08" length="0.04"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0 0 0" rpy="1.5708 0 0"/><geometry><cylinder radius="0.08" length="0.04"/></geometry></collision>
  </link>
  <joint name="drive_l" type="continuous">
    <parent link="chassis"/><child link="tyre_l"/><origin xyz="0 0.2 0.08"/>
    <axis xyz="0 1 0"/><limit effort="40" velocity="15"/>
  </joint>
  <link name="tyre_r">
    <inertial>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/><mass value="1.5"/>
      <inertia ixx="0.0026" iyy="0.0026" izz="0.0048" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0" rpy="1.5708 0 0"/><geometry><cylinder radius="0.08" length="0.04"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0 0 0" rpy="1.5708 0 0"/><geometry><cylinder radius="0.08" length="0.04"/></geometry></collision>
  </link>
  <joint name="drive_r" type="continuous">
    <parent link="chassis"/><child link="tyre_r"/><origin xyz="0 -0.2 0.08"/>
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
    <parent link="chassis"/><child link="front_caster_link"/><origin xyz="0.235 0 0.03"/>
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
    <parent link="chassis"/><child link="rear_caster_link"/><origin xyz="-0.235 0 0.03"/>
  </joint>
  <link name="lidar"/>
  <joint name="laser_joint" type="fixed">
    <parent link="chassis"/><child link="lidar"/><origin xyz="0 0 0.2"/>
  </joint>
  <link name="tower">
    <inertial>
      <origin xyz="0 0 0.66"/><mass value="4"/>
      <inertia ixx="0.584" iyy="0.583" izz="0.00547" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.66"/><geometry><box size="0.08 0.1 1.32"/></geometry><material name="grey"/></visual>
    <collision><origin xyz="0 0 0.66"/><geometry><box size="0.08 0.1 1.32"/></geometry></collision>
    <visual><origin xyz="0.115 0 1.29"/><geometry><box size="0.15 0.08 0.06"/></geometry><material name="grey"/></visual>
    <collision><origin xyz="0.115 0 1.29"/><geometry><box size="0.15 0.08 0.06"/></geometry></collision>
  </link>
  <joint name="mast_joint" type="fixed">
    <parent link="chassis"/><child link="tower"/><origin xyz="-0.19 0 0.26"/>
  </joint>
  <link name="eye"/>
  <joint name="camera_joint" type="fixed">
    <parent link="tower"/><child link="eye"/><origin xyz="0.21 0 1.29" rpy="0 0.61 0"/>
  </joint>
  <link name="eye_optical"/>
  <joint name="camera_optical_joint" type="fixed">
    <parent link="eye"/><child link="eye_optical"/><origin xyz="0 0 0" rpy="-1.5707963 0 -1.5707963"/>
  </joint>
  <link name="slide">
    <inertial>
      <origin xyz="-0.05 0 -0.02"/><mass value="1.5"/>
      <inertia ixx="0.00121" iyy="0.00471" izz="0.00552" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="-0.05 0 -0.02"/><geometry><box size="0.19 0.09 0.04"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="-0.05 0 -0.02"/><geometry><box size="0.19 0.09 0.04"/></geometry></collision>
  </link>
  <joint name="elevator" type="prismatic">
    <parent link="tower"/><child link="slide"/><origin xyz="0.19 0 0.07"/>
    <axis xyz="0 0 1"/><limit lower="0" upper="0.97" effort="600" velocity="0.4"/>
  </joint>
  <link name="a1">
    <inertial>
      <origin xyz="0 0 0.04"/><mass value="0.8"/>
      <inertia ixx="0.000853" iyy="0.000853" izz="0.000853" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.04"/><geometry><box size="0.08 0.08 0.08"/></geometry><material name="orange"/></visual>
    <collision><origin xyz="0 0 0.04"/><geometry><box size="0.08 0.08 0.08"/></geometry></collision>
  </link>
  <joint name="axis_1" type="revolute">
    <parent link="slide"/><child link="a1"/><origin xyz="0 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-2.0" upper="2.0" effort="100" velocity="1.5"/>
  </joint>
  <link name="a2">
    <inertial>
      <origin xyz="0.275 0 0"/><mass value="1.2"/>
      <inertia ixx="0.0005" iyy="0.0305" izz="0.0305" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.275 0 0"/><geometry><box size="0.55 0.05 0.05"/></geometry><material name="white"/></visual>
    <collision><origin xyz="0.275 0 0"/><geometry><box size="0.55 0.05 0.05"/></geometry></collision>
  </link>
  <joint name="axis_2" type="revolute">
    <parent link="a1"/><child link="a2"/><origin xyz="0 0 0.05"/>
    <axis xyz="0 1 0"/><limit lower="-1.75" upper="1.4" effort="150" velocity="1.5"/>
  </joint>
  <link name="a3">
    <inertial>
      <origin xyz="0.265 0 0"/><mass value="0.8"/>
      <inertia ixx="0.00027" iyy="0.0189" izz="0.0189" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.265 0 0"/><geometry><box size="0.53 0.045 0.045"/></geometry><material name="orange"/></visual>
    <collision><origin xyz="0.265 0 0"/><geometry><box size="0.53 0.045 0.045"/></geometry></collision>
  </link>
  <joint name="axis_3" type="revolute">
    <parent link="a2"/><child link="a3"/><origin xyz="0.53 0 0"/>
    <axis xyz="0 1 0"/><limit lower="0.05" upper="2.88" effort="100" velocity="1.5"/>
  </joint>
  <link name="a4">
    <inertial>
      <origin xyz="0.035 0 0"/><mass value="0.25"/>
      <inertia ixx="8.44e-05" iyy="0.000294" izz="0.000294" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.035 0 0"/><geometry><box size="0.11 0.045 0.045"/></geometry><material name="white"/></visual>
    <collision><origin xyz="0.035 0 0"/><geometry><box size="0.11 0.045 0.045"/></geometry></collision>
  </link>
  <joint name="axis_4" type="revolute">
    <parent link="a3"/><child link="a4"/><origin xyz="0.53 0 0"/>
    <axis xyz="0 1 0"/><limit lower="-2.0" upper="2.4" effort="40" velocity="2"/>
  </joint>
  <link name="a5">
    <inertial>
      <origin xyz="0.015 0 0.01"/><mass value="0.2"/>
      <inertia ixx="8.67e-05" iyy="0.000142" izz="0.000108" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.015 0 0.01"/><geometry><box size="0.07 0.04 0.06"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.015 0 0.01"/><geometry><box size="0.07 0.04 0.06"/></geometry></collision>
  </link>
  <joint name="axis_5" type="revolute">
    <parent link="a4"/><child link="a5"/><origin xyz="0.07 0 -0.06"/>
    <axis xyz="0 0 1"/><limit lower="-2.7" upper="2.7" effort="40" velocity="2"/>
  </joint>
  <link name="palm">
    <inertial>
      <origin xyz="0.025 0 0"/><mass value="0.3"/>
      <inertia ixx="0.000489" iyy="0.000102" izz="0.000511" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.025 0 0"/><geometry><box size="0.05 0.134 0.04"/></geometry><material name="grey"/></visual>
    <collision><origin xyz="0.025 0 0"/><geometry><box size="0.05 0.134 0.04"/></geometry></collision>
  </link>
  <joint name="axis_6" type="revolute">
    <parent link="a5"/><child link="palm"/><origin xyz="0.05 0 0"/>
    <axis xyz="1 0 0"/><limit lower="-3.3" upper="3.3" effort="20" velocity="2.5"/>
  </joint>
  <link name="tcp"/>
  <joint name="grasp_joint" type="fixed">
    <parent link="palm"/><child link="tcp"/><origin xyz="0.12 0 0" rpy="0 1.5707963 0"/>
  </joint>
  <link name="jaw_a">
    <inertial>
      <origin xyz="0.04 0.005 0"/><mass value="0.05"/>
      <inertia ixx="2.08e-06" iyy="2.83e-05" izz="2.71e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.04 0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.04 0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry></collision>
  </link>
  <joint name="jaw" type="prismatic">
    <parent link="palm"/><child link="jaw_a"/><origin xyz="0.05 0 0"/>
    <axis xyz="0 1 0"/><limit lower="0" upper="0.055" effort="60" velocity="0.1"/>
  </joint>
  <link name="jaw_b">
    <inertial>
      <origin xyz="0.04 -0.005 0"/><mass value="0.05"/>
      <inertia ixx="2.08e-06" iyy="2.83e-05" izz="2.71e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.04 -0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.04 -0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry></collision>
  </link>
  <joint name="jaw_follower" type="prismatic">
    <parent link="palm"/><child link="jaw_b"/><origin xyz="0.05 0 0"/>
    <axis xyz="0 -1 0"/><limit lower="0" upper="0.055" effort="60" velocity="0.1"/>
    <mimic joint="jaw"/>
  </joint>
</robot>
