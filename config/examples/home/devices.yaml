# A robot that only minds the house, with devices on Zigbee2MQTT, Home Assistant and ROS.
version: 1
robot: {id: butler-1}
planner: {model_id: butler}

home:
  mqtt: {host: 127.0.0.1, port: 1883}
  sensors:
    temperature: {mqtt: zigbee2mqtt/living_room_sensor, field: temperature}
    illuminance: {mqtt: zigbee2mqtt/living_room_sensor, field: illuminance}
  devices:
    Ceiling light:
      kind: lamp
      on: {mqtt: zigbee2mqtt/ceiling_light/set, message: {state: ON}}
      off: {mqtt: zigbee2mqtt/ceiling_light/set, message: {state: OFF}}
      state: {mqtt: zigbee2mqtt/ceiling_light, field: state}
    Air conditioner:
      kind: air_conditioner
      modes: {cold: cool, hot: heat}
      on:
        - {mqtt: house/climate/temperature/set, message: "${temperature}"}
        - {mqtt: house/climate/mode/set, message: "${mode}"}
      off: {mqtt: house/climate/mode/set, message: "off"}
      state: {mqtt: house/climate/mode}
    Curtains:
      kind: curtain
      on: {service: curtains/set, type: std_srvs/SetBool, message: {data: true}}
      off: {service: curtains/set, type: std_srvs/SetBool, message: {data: false}}
