# A base without an arm.
version: 1
urdf: rover.urdf
base: {radius: 0.22}
