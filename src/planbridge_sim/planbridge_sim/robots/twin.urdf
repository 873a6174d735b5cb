<?xml version="1.0"?>
<!-- The round base with two arms, each on its own lift. -->
<robot name="twin">
  <material name="white"><color rgba="0.92 0.92 0.9 1"/></material>
  <material name="grey"><color rgba="0.55 0.58 0.62 1"/></material>
  <material name="dark"><color rgba="0.16 0.17 0.2 1"/></material>
  <material name="orange"><color rgba="0.95 0.5 0.12 1"/></material>
  <link name="base_link">
    <inertial>
      <origin xyz="0 0 0.1"/><mass value="45"/>
      <inertia ixx="1" iyy="1" izz="1.64" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.15"/><geometry><cylinder radius="0.27" length="0.22"/></geometry><material name="white"/></visual>
    <collision><origin xyz="0 0 0.15"/><geometry><cylinder radius="0.27" length="0.22"/></geometry></collision>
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
    <parent link="base_link"/><child link="left_wheel_link"/><origin xyz="0 0.2 0.08"/>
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
    <parent link="base_link"/><child link="right_wheel_link"/><origin xyz="0 -0.2 0.08"/>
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
    <parent link="base_link"/><child link="front_caster_link"/><origin xyz="0.235 0 0.03"/>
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
    <parent link="base_link"/><child link="rear_caster_link"/><origin xyz="-0.235 0 0.03"/>
  </joint>
  <link name="laser_link"/>
  <joint name="laser_joint" type="fixed">
    <parent link="base_link"/><child link="laser_link"/><origin xyz="0 0 0.2"/>
  </joint>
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
  <link name="left_carriage_link">
    <inertial>
      <origin xyz="-0.05 0 -0.02"/><mass value="1.5"/>
      <inertia ixx="0.00121" iyy="0.00471" izz="0.00552" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="-0.05 0 -0.02"/><geometry><box size="0.19 0.09 0.04"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="-0.05 0 -0.02"/><geometry><box size="0.19 0.09 0.04"/></geometry></collision>
  </link>
  <joint name="left_lift_joint" type="prismatic">
    <parent link="mast_link"/><child link="left_carriage_link"/><origin xyz="0.19 0.13 0.07"/>
    <axis xyz="0 0 1"/><limit lower="0" upper="0.97" effort="600" velocity="0.4"/>
  </joint>
  <link name="left_shoulder_link">
    <inertial>
      <origin xyz="0 0 0.04"/><mass value="0.8"/>
      <inertia ixx="0.000853" iyy="0.000853" izz="0.000853" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.04"/><geometry><box size="0.08 0.08 0.08"/></geometry><material name="orange"/></visual>
    <collision><origin xyz="0 0 0.04"/><geometry><box size="0.08 0.08 0.08"/></geometry></collision>
  </link>
  <joint name="left_shoulder_pan_joint" type="revolute">
    <parent link="left_carriage_link"/><child link="left_shoulder_link"/><origin xyz="0 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-2.0" upper="2.0" effort="100" velocity="1.5"/>
  </joint>
  <link name="left_upper_arm_link">
    <inertial>
      <origin xyz="0.28 0 0"/><mass value="1.2"/>
      <inertia ixx="0.0005" iyy="0.0316" izz="0.0316" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.28 0 0"/><geometry><box size="0.56 0.05 0.05"/></geometry><material name="white"/></visual>
    <collision><origin xyz="0.28 0 0"/><geometry><box size="0.56 0.05 0.05"/></geometry></collision>
  </link>
  <joint name="left_shoulder_pitch_joint" type="revolute">
    <parent link="left_shoulder_link"/><child link="left_upper_arm_link"/><origin xyz="0 0 0.05"/>
    <axis xyz="0 1 0"/><limit lower="-1.75" upper="1.4" effort="150" velocity="1.5"/>
  </joint>
  <link name="left_forearm_link">
    <inertial>
      <origin xyz="0.26 0 0"/><mass value="0.8"/>
      <inertia ixx="0.00027" iyy="0.0182" izz="0.0182" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.26 0 0"/><geometry><box size="0.52 0.045 0.045"/></geometry><material name="orange"/></visual>
    <collision><origin xyz="0.26 0 0"/><geometry><box size="0.52 0.045 0.045"/></geometry></collision>
  </link>
  <joint name="left_elbow_joint" type="revolute">
    <parent link="left_upper_arm_link"/><child link="left_forearm_link"/><origin xyz="0.54 0 0"/>
    <axis xyz="0 1 0"/><limit lower="0.05" upper="2.88" effort="100" velocity="1.5"/>
  </joint>
  <link name="left_wrist_link">
    <inertial>
      <origin xyz="0.035 0 0"/><mass value="0.25"/>
      <inertia ixx="8.44e-05" iyy="0.000294" izz="0.000294" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.035 0 0"/><geometry><box size="0.11 0.045 0.045"/></geometry><material name="white"/></visual>
    <collision><origin xyz="0.035 0 0"/><geometry><box size="0.11 0.045 0.045"/></geometry></collision>
  </link>
  <joint name="left_wrist_pitch_joint" type="revolute">
    <parent link="left_forearm_link"/><child link="left_wrist_link"/><origin xyz="0.52 0 0"/>
    <axis xyz="0 1 0"/><limit lower="-2.0" upper="2.4" effort="40" velocity="2"/>
  </joint>
  <link name="left_flange_link">
    <inertial>
      <origin xyz="0.015 0 0.01"/><mass value="0.2"/>
      <inertia ixx="8.67e-05" iyy="0.000142" izz="0.000108" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.015 0 0.01"/><geometry><box size="0.07 0.04 0.06"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.015 0 0.01"/><geometry><box size="0.07 0.04 0.06"/></geometry></collision>
  </link>
  <joint name="left_wrist_yaw_joint" type="revolute">
    <parent link="left_wrist_link"/><child link="left_flange_link"/><origin xyz="0.07 0 -0.06"/>
    <axis xyz="0 0 1"/><limit lower="-2.7" upper="2.7" effort="40" velocity="2"/>
  </joint>
  <link name="left_hand_link">
    <inertial>
      <origin xyz="0.025 0 0"/><mass value="0.3"/>
      <inertia ixx="0.000489" iyy="0.000102" izz="0.000511" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.025 0 0"/><geometry><box size="0.05 0.134 0.04"/></geometry><material name="grey"/></visual>
    <collision><origin xyz="0.025 0 0"/><geometry><box size="0.05 0.134 0.04"/></geometry></collision>
  </link>
  <joint name="left_wrist_roll_joint" type="revolute">
    <parent link="left_flange_link"/><child link="left_hand_link"/><origin xyz="0.05 0 0"/>
    <axis xyz="1 0 0"/><limit lower="-3.3" upper="3.3" effort="20" velocity="2.5"/>
  </joint>
  <link name="left_grasp_link"/>
  <joint name="left_grasp_joint" type="fixed">
    <parent link="left_hand_link"/><child link="left_grasp_link"/><origin xyz="0.12 0 0" rpy="0 1.5707963 0"/>
  </joint>
  <link name="left_finger_link">
    <inertial>
      <origin xyz="0.04 0.005 0"/><mass value="0.05"/>
      <inertia ixx="2.08e-06" iyy="2.83e-05" izz="2.71e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.04 0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.04 0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry></collision>
  </link>
  <joint name="left_finger_joint" type="prismatic">
    <parent link="left_hand_link"/><child link="left_finger_link"/><origin xyz="0.05 0 0"/>
    <axis xyz="0 1 0"/><limit lower="0" upper="0.055" effort="60" velocity="0.1"/>
  </joint>
  <link name="left_thumb_link">
    <inertial>
      <origin xyz="0.04 -0.005 0"/><mass value="0.05"/>
      <inertia ixx="2.08e-06" iyy="2.83e-05" izz="2.71e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.04 -0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.04 -0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry></collision>
  </link>
  <joint name="left_thumb_joint" type="prismatic">
    <parent link="left_hand_link"/><child link="left_thumb_link"/><origin xyz="0.05 0 0"/>
    <axis xyz="0 -1 0"/><limit lower="0" upper="0.055" effort="60" velocity="0.1"/>
    <mimic joint="left_finger_joint"/>
  </joint>
  <link name="right_carriage_link">
    <inertial>
      <origin xyz="-0.05 0 -0.02"/><mass value="1.5"/>
      <inertia ixx="0.00121" iyy="0.00471" izz="0.00552" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="-0.05 0 -0.02"/><geometry><box size="0.19 0.09 0.04"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="-0.05 0 -0.02"/><geometry><box size="0.19 0.09 0.04"/></geometry></collision>
  </link>
  <joint name="right_lift_joint" type="prismatic">
    <parent link="mast_link"/><child link="right_carriage_link"/><origin xyz="0.19 -0.13 0.07"/>
    <axis xyz="0 0 1"/><limit lower="0" upper="0.97" effort="600" velocity="0.4"/>
  </joint>
  <link name="right_shoulder_link">
    <inertial>
      <origin xyz="0 0 0.04"/><mass value="0.8"/>
      <inertia ixx="0.000853" iyy="0.000853" izz="0.000853" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.04"/><geometry><box size="0.08 0.08 0.08"/></geometry><material name="orange"/></visual>
    <collision><origin xyz="0 0 0.04"/><geometry><box size="0.08 0.08 0.08"/></geometry></collision>
  </link>
  <joint name="right_shoulder_pan_joint" type="revolute">
    <parent link="right_carriage_link"/><child link="right_shoulder_link"/><origin xyz="0 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-2.0" upper="2.0" effort="100" velocity="1.5"/>
  </joint>
  <link name="right_upper_arm_link">
    <inertial>
      <origin xyz="0.28 0 0"/><mass value="1.2"/>
      <inertia ixx="0.0005" iyy="0.0316" izz="0.0316" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.28 0 0"/><geometry><box size="0.56 0.05 0.05"/></geometry><material name="white"/></visual>
    <collision><origin xyz="0.28 0 0"/><geometry><box size="0.56 0.05 0.05"/></geometry></collision>
  </link>
  <joint name="right_shoulder_pitch_joint" type="revolute">
    <parent link="right_shoulder_link"/><child link="right_upper_arm_link"/><origin xyz="0 0 0.05"/>
    <axis xyz="0 1 0"/><limit lower="-1.75" upper="1.4" effort="150" velocity="1.5"/>
  </joint>
  <link name="right_forearm_link">
    <inertial>
      <origin xyz="0.26 0 0"/><mass value="0.8"/>
      <inertia ixx="0.00027" iyy="0.0182" izz="0.0182" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.26 0 0"/><geometry><box size="0.52 0.045 0.045"/></geometry><material name="orange"/></visual>
    <collision><origin xyz="0.26 0 0"/><geometry><box size="0.52 0.045 0.045"/></geometry></collision>
  </link>
  <joint name="right_elbow_joint" type="revolute">
    <parent link="right_upper_arm_link"/><child link="right_forearm_link"/><origin xyz="0.54 0 0"/>
    <axis xyz="0 1 0"/><limit lower="0.05" upper="2.88" effort="100" velocity="1.5"/>
  </joint>
  <link name="right_wrist_link">
    <inertial>
      <origin xyz="0.035 0 0"/><mass value="0.25"/>
      <inertia ixx="8.44e-05" iyy="0.000294" izz="0.000294" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.035 0 0"/><geometry><box size="0.11 0.045 0.045"/></geometry><material name="white"/></visual>
    <collision><origin xyz="0.035 0 0"/><geometry><box size="0.11 0.045 0.045"/></geometry></collision>
  </link>
  <joint name="right_wrist_pitch_joint" type="revolute">
    <parent link="right_forearm_link"/><child link="right_wrist_link"/><origin xyz="0.52 0 0"/>
    <axis xyz="0 1 0"/><limit lower="-2.0" upper="2.4" effort="40" velocity="2"/>
  </joint>
  <link name="right_flange_link">
    <inertial>
      <origin xyz="0.015 0 0.01"/><mass value="0.2"/>
      <inertia ixx="8.67e-05" iyy="0.000142" izz="0.000108" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.015 0 0.01"/><geometry><box size="0.07 0.04 0.06"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.015 0 0.01"/><geometry><box size="0.07 0.04 0.06"/></geometry></collision>
  </link>
  <joint name="right_wrist_yaw_joint" type="revolute">
    <parent link="right_wrist_link"/><child link="right_flange_link"/><origin xyz="0.07 0 -0.06"/>
    <axis xyz="0 0 1"/><limit lower="-2.7" upper="2.7" effort="40" velocity="2"/>
  </joint>
  <link name="right_hand_link">
    <inertial>
      <origin xyz="0.025 0 0"/><mass value="0.3"/>
      <inertia ixx="0.000489" iyy="0.000102" izz="0.000511" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.025 0 0"/><geometry><box size="0.05 0.134 0.04"/></geometry><material name="grey"/></visual>
    <collision><origin xyz="0.025 0 0"/><geometry><box size="0.05 0.134 0.04"/></geometry></collision>
  </link>
  <joint name="right_wrist_roll_joint" type="revolute">
    <parent link="right_flange_link"/><child link="right_hand_link"/><origin xyz="0.05 0 0"/>
    <axis xyz="1 0 0"/><limit lower="-3.3" upper="3.3" effort="20" velocity="2.5"/>
  </joint>
  <link name="right_grasp_link"/>
  <joint name="right_grasp_joint" type="fixed">
    <parent link="right_hand_link"/><child link="right_grasp_link"/><origin xyz="0.12 0 0" rpy="0 1.5707963 0"/>
  </joint>
  <link name="right_finger_link">
    <inertial>
      <origin xyz="0.04 0.005 0"/><mass value="0.05"/>
      <inertia ixx="2.08e-06" iyy="2.83e-05" izz="2.71e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.04 0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.04 0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry></collision>
  </link>
  <joint name="right_finger_joint" type="prismatic">
    <parent link="right_hand_link"/><child link="right_finger_link"/><origin xyz="0.05 0 0"/>
    <axis xyz="0 1 0"/><limit lower="0" upper="0.055" effort="60" velocity="0.1"/>
  </joint>
  <link name="right_thumb_link">
    <inertial>
      <origin xyz="0.04 -0.005 0"/><mass value="0.05"/>
      <inertia ixx="2.08e-06" iyy="2.83e-05" izz="2.71e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.04 -0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.04 -0.005 0"/><geometry><box size="0.08 0.01 0.02"/></geometry></collision>
  </link>
  <joint name="right_thumb_joint" type="prismatic">
    <parent link="right_hand_link"/><child link="right_thumb_link"/><origin xyz="0.05 0 0"/>
    <axis xyz="0 -1 0"/><limit lower="0" upper="0.055" effort="60" velocity="0.1"/>
    <mimic joint="right_finger_joint"/>
  </joint>
</robot>
