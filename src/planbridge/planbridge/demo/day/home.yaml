# What the day adds to the simulated robot's configuration.
planner: {model_id: butler}
home:
  sensors:
    temperature: {topic: house/temperature, type: sensor_msgs/Temperature, field: temperature}
    illuminance: {topic: house/illuminance, type: sensor_msgs/Illuminance, field: illuminance}
  devices:
    Ceiling light:
      kind: lamp
      on: {topic: house/light/set, type: std_msgs/String, message: {data: "on"}}
      off: {topic: house/light/set, type: std_msgs/String, message: {data: "off"}}
      state: {topic: house/light/state, type: std_msgs/String}
    Air conditioner:
      kind: air_conditioner
      on: {topic: house/climate/set, type: std_msgs/String, message: {data: "${mode} ${temperature}"}}
      off: {topic: house/climate/set, type: std_msgs/String, message: {data: "off"}}
      state: {topic: house/climate/state, type: std_msgs/String}
    Window:
      kind: window
      on: {topic: house/window/set, type: std_msgs/String, message: {data: open}}
      off: {topic: house/window/set, type: std_msgs/String, message: {data: closed}}
      state: {topic: house/window/state, type: std_msgs/String}
    Curtains:
      kind: curtain
      on: {topic: house/curtains/set, type: std_msgs/String, message: {data: open}}
      off: {topic: house/curtains/set, type: std_msgs/String, message: {data: closed}}
      state: {topic: house/curtains/state, type: std_msgs/String}
    Television:
      kind: television
      on: {topic: house/television/set, type: std_msgs/String, message: {data: "on"}}
      off: {topic: house/television/set, type: std_msgs/String, message: {data: "off"}}
      state: {topic: house/television/state, type: std_msgs/String}
