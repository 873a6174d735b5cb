"""The simulator's ROS parameters."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from planbridge_scene.yaml_file import Settings

Rate = Annotated[float, Field(ge=0, le=1)]
Speed = Annotated[float, Field(ge=0, le=100)]


class Options(Settings):
    """The parameters of the node `sim` in a home: what is simulated, how fast, and how imperfectly."""

    world: str = Field("house", description="A built-in world's name, or the path of a world file.")
    robot: str = Field("", description="A built-in robot's name or a robot file, in place of the world's robot.")
    speed: Speed = Field(1.0, description="Simulated seconds per second; 0 pauses.")
    sensing: Literal["room", "camera", "boxes"] = Field(
        "room", description="Detections: exact and of every room, by the camera, or as imperfect boxes in its picture."
    )
    seed: int = Field(0, ge=0, description="Of faults, noise and the arm's planner.")
    shuffle: bool = Field(False, description="Put the things that stand on furniture elsewhere, by `seed`.")
    slip_rate: Rate = Field(0.0, description="The share of grasps that slip.")
    block_rate: Rate = Field(0.0, description="The share of drives that are blocked on the way.")
    reject_rate: Rate = Field(0.0, description="The share of goals that are rejected.")
    death_rate: Rate = Field(0.0, description="The share of goals during which their server dies for a second.")
    miss_rate: Rate = Field(0.05, description="The share of a camera's detections that are missed.")
    wrong_name_rate: Rate = Field(0.05, description="With `sensing: boxes`, the share that get a wrong name.")
    noise: float = Field(0.005, ge=0, le=1, description="With `sensing: camera`, the detections' error in metres.")
    depth_noise: float = Field(
        0.0, ge=0, le=1, description="The depth's error at 1 m, which grows with the square. It also brings holes."
    )
    localisation_error: float = Field(0.0, ge=0, le=1, description="By how many metres TF misplaces a mobile base.")
    nav2_inactive_sec: float = Field(0.0, ge=0, description="For how long after the start Nav2 rejects goals.")
    nav2: bool = Field(True, description="False leaves navigation to a real Nav2.")
    moveit: bool = Field(True, description="False leaves arm planning to a real `move_group`.")
    gazebo: str = Field("", description="A `gz` command that finds the plug-in. With it, Gazebo is the physics.")
    gui: bool = Field(False, description="With `gazebo`, open its window.")
    video: str = Field("", description="With `gazebo`, an .mp4 or .avi file to film the robot into.")
    ros_gz: bool = Field(False, description="With `gazebo`, true leaves its camera and lidar to ros_gz_bridge.")
