"""A node's ROS parameters, declared and checked by a model."""

from __future__ import annotations

from collections.abc import Collection

from pydantic import ValidationError
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.node import Node

from planbridge_scene.yaml_file import Model


def read_parameters(node: Node, model: type[Model], changeable: Collection[str] = ()) -> Model:
    """Declares a parameter for each field, read-only unless `changeable`. A bad value raises ValueError."""
    given = {}
    for name, field in model.model_fields.items():
        # Any type is taken, so that `speed:=4` works as well as `speed:=4.0`.
        descriptor = ParameterDescriptor(
            description=field.description, dynamic_typing=True, read_only=name not in changeable
        )
        given[name] = node.declare_parameter(name, field.default, descriptor).value
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise ValueError(f"parameter {in_words(error)}") from None


def in_words(error: ValueError) -> str:
    """An error as one line. Pydantic's names each field at fault."""
    if isinstance(error, ValidationError):
        return "; ".join(f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors())
    return str(error)
