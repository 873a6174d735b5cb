<?xml version="1.0" encoding="UTF-8"?>
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <!-- What was sent to a killed subscriber is never freed, and can leave the usual 0.5 MB without a gap for a picture. -->
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>roomy_shared_memory</transport_id>
      <type>SHM</type>
      <segment_size>8388608</segment_size>
    </transport_descriptor>
  </transport_descriptors>
  <!-- The two periods, both 3 s otherwise, let a process that starts together with this one find it sooner. -->
  <participant profile_name="simulator" is_default_profile="true">
    <rtps>
      <userTransports><transport_id>roomy_shared_memory</transport_id></userTransports>
      <builtin><discovery_config>
        <leaseAnnouncement><sec>0</sec><nanosec>500000000</nanosec></leaseAnnouncement>
      </discovery_config></builtin>
    </rtps>
  </participant>
  <publisher profile_name="simulator" is_default_profile="true">
    <times><heartbeatPeriod><sec>0</sec><nanosec>200000000</nanosec></heartbeatPeriod></times>
  </publisher>
</profiles>
