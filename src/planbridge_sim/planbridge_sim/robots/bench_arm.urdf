<?xml version="1.0"?>
<!-- A six-joint arm on a pedestal, with a camera behind it and no wheels. -->
<robot name="bench_arm">
  <material name="white"><color rgba="0.92 0.92 0.9 1"/></material>
  <material name="grey"><color rgba="0.55 0.58 0.62 1"/></material>
  <material name="dark"><color rgba="0.16 0.17 0.2 1"/></material>
  <material name="orange"><color rgba="0.95 0.5 0.12 1"/></material>
  <link name="base_link">
    <inertial>
      <origin xyz="0 0 0.425"/><mass value="60"/>
      <inertia ixx="3.9" iyy="3.81" izz="0.488" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.425"/><geometry><box size="0.2 0.24 0.85"/></geometry><material name="white"/></visual>
    <collision><origin xyz="0 0 0.425"/><geometry><box size="0.2 0.24 0.85"/></geometry></collision>
    <visual><origin xyz="0 0 0.13"/><geometry><box size="0.46 0.3 0.26"/></geometry><material name="white"/></visual>
    <collision><origin xyz="0 0 0.13"/><geometry><box size="0.46 0.3 0.26"/></geometry></collision>
  </link>
  <link name="mast_link">
    <inertial>
      <origin xyz="0 0 0.685"/><mass value="4"/>
      <inertia ixx="0.629" iyy="0.628" izz="0.00547" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.685"/><geometry><box size="0.08 0.1 1.37"/></geometry><material name="grey"/></visual>
    <collision><origin xyz="0 0 0.685"/><geometry><box size="0.08 0.1 1.37"/></geometry></collision>
    <visual><origin xyz="0.115 0 1.34"/><geometry><box size="0.15 0.08 0.06"/></geometry><material name="grey"/></visual>
    <collision><origin xyz="0.115 0 1.34"/><geometry><box size="0.15 0.08 0.06"/></geometry></collision>
  </link>
  <joint name="mast_joint" type="fixed">
    <parent link="base_link"/><child link="mast_link"/><origin xyz="-0.19 0 0.26"/>
  </joint>
  <link name="camera_link"/>
  <joint name="camera_joint" type="fixed">
    <parent link="mast_link"/><child link="camera_link"/><origin xyz="0.21 0 1.34" rpy="0 0.61 0"/>
  </joint>
  <link name="camera_optical_frame"/>
  <joint name="camera_optical_joint" type="fixed">
    <parent link="camera_link"/><child link="camera_optical_frame"/><origin xyz="0 0 0" rpy="-1.5707963 0 -1.5707963"/>
  </joint>
  <link name="table_camera_optical_frame"/>
  <joint name="table_camera_joint" type="fixed">
    <parent link="camera_link"/><child link="table_camera_optical_frame"/><origin xyz="0 0 0" rpy="-1.8707963 0 -1.5707963"/>
  </joint>
  <link name="table_depth_optical_frame"/>
  <joint name="table_depth_joint" type="fixed">
    <parent link="table_camera_optical_frame"/><child link="table_depth_optical_frame"/><origin xyz="0.05 0 0" rpy="0 0.02 0"/>
  </joint>
  <link name="shoulder_link">
    <inertial>
      <origin xyz="0 0 0.04"/><mass value="0.8"/>
      <inertia ixx="0.000853" iyy="0.000853" izz="0.000853" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.04"/><geometry><box size="0.08 0.08 0.08"/></geometry><material name="orange"/></visual>
    <collision><origin xyz="0 0 0.04"/><geometry><box size="0.08 0.08 0.08"/></geometry></collision>
  </link>
  <joint name="shoulder_pan_joint" type="revolute">
    <parent link="base_link"/><child link="shoulder_link"/><origin xyz="0 0 0.85"/>
    <axis xyz="0 0 1"/><limit lower="-2.0" upper="2.0" effort="100" velocity="1.5"/>
  </joint>
  <link name="upper_arm_link">
    <inertial>
      <origin xyz="0.27 0 0"/><mass value="1.2"/>
      <inertia ixx="0.0005" iyy="0.0294" izz="0.0294" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.27 0 0"/><geometry><box size="0.54 0.05 0.05"/></geometry><material name="white"/></visual>
    <collision><origin xyz="0.27 0 0"/><geometry><box size="0.54 0.05 0.05"/></geometry></collision>
  </link>
  <joint name="shoulder_pitch_joint" type="revolute">
    <parent link="shoulder_link"/><child link="upper_arm_link"/><origin xyz="0 0 0.05"/>
    <axis xyz="0 1 0"/><limit lower="-1.75" upper="1.4" effort="150" velocity="1.5"/>
  </joint>
  <link name="forearm_link">
    <inertial>
      <origin xyz="0.26 0 0"/><mass value="0.8"/>
      <inertia ixx="0.00027" iyy="0.0182" izz="0.0182" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.26 0 0"/><geometry><box size="0.52 0.045 0.045"/></geometry><material name="orange"/></visual>
    <collision><origin xyz="0.26 0 0"/><geometry><box size="0.52 0.045 0.045"/></geometry></collision>
  </link>
  <joint name="elbow_joint" type="revolute">
    <parent link="upper_arm_link"/><child link="forearm_link"/><origin xyz="0.52 0 0"/>
    <axis xyz="0 1 0"/><limit lower="0.05" upper="2.88" effort="100" velocity="1.5"/>
  </joint>
  <link name="wrist_link">
    <inertial>
      <origin xyz="0.035 0 0"/><mass value="0.25"/>
      <inertia ixx="8.44e-05" iyy="0.000294" izz="0.000294" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.035 0 0"/><geometry><box size="0.11 0.045 0.045"/></geometry><material name="white"/></visual>
    <collision><origin xyz="0.035 0 0"/><geometry><box size="0.11 0.045 0.045"/></geometry></collision>
  </link>
  <joint name="wrist_pitch_joint" type="revolute">
    <parent link="forearm_link"/><child link="wrist_link"/><origin xyz="0.52 0 0"/>
    <axis xyz="0 1 0"/><limit lower="-2.0" upper="2.4" effort="40" velocity="2"/>
  </joint>
  <link name="flange_link">
    <inertial>
      <origin xyz="0.015 0 0.01"/><mass value="0.2"/>
      <inertia ixx="8.67e-05" iyy="0.000142" izz="0.000108" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.015 0 0.01"/><geometry><box size="0.07 0.04 0.06"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.015 0 0.01"/><geometry><box size="0.07 0.04 0.06"/></geometry></collision>
  </link>
  <joint name="wrist_yaw_joint" type="revolute">
    <parent link="wrist_link"/><child link="flange_link"/><origin xyz="0.07 0 -0.06"/>
    <axis xyz="0 0 1"/><limit lower="-2.7" upper="2.7" effort="40" velocity="2"/>
  </joint>
  <link name="hand_link">
    <inertial>
      <origin xyz="0.025 0 0"/><mass value="0.3"/>
      <inertia ixx="0.000489" iyy="0.000102" izz="0.000511" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.025 0 0"/><geometry><box size="0.05 0.134 0.04"/></geometry><material name="grey"/></visual>
    <collision><origin xyz="0.025 0 0"/><geometry><box size="0.05 0.134 0.04"/></geometry></collision>
  </link>
  <joint name="wrist_roll_joint" type="revolute">
    <parent link="flange_link"/><child link="hand_link"/><origin xyz="0.05 0 0"/>
    <axis xyz="1 0 0"/><limit lower="-3.3" upper="3.3" effort="20" velocity="2.5"/>
  </joint>
  <link name="grasp_link"/>
  <joint name="grasp_joint" type="fixed">
    <parent link="hand_link"/><child link="grasp_link"/><origin xyz="0.12 0 0" rpy="0 1.5707963 0"/>
  </joint>
  <link name="finger_link">
    <inertial>
      <origin xyz="0.04 0.005 0"/><mass value="0.05"/>
      <inertia ixx="2.08e-06" iyy="2.83e-05" izz="2.71e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.04 0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.04 0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry></collision>
  </link>
  <joint name="finger_joint" type="prismatic">
    <parent link="hand_link"/><child link="finger_link"/><origin xyz="0.05 0 0"/>
    <axis xyz="0 1 0"/><limit lower="0" upper="0.055" effort="60" velocity="0.1"/>
  </joint>
  <link name="thumb_link">
    <inertial>
      <origin xyz="0.04 -0.005 0"/><mass value="0.05"/>
      <inertia ixx="2.08e-06" iyy="2.83e-05" izz="2.71e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.04 -0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.04 -0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry></collision>
  </link>
  <joint name="thumb_joint" type="prismatic">
    <parent link="hand_link"/><child link="thumb_link"/><origin xyz="0.05 0 0"/>
    <axis xyz="0 -1 0"/><limit lower="0" upper="0.055" effort="60" velocity="0.1"/>
    <mimic joint="finger_joint"/>
  </joint>
  <link name="wrist_camera_optical_frame"/>
  <joint name="wrist_camera_joint" type="fixed">
    <parent link="hand_link"/><child link="wrist_camera_optical_frame"/><origin xyz="0.05 0 0.07" rpy="-1.5707963 0 -1.5707963"/>
  </joint>
</robot>
