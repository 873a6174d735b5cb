from planbridge_bridge.motion.moveit_py.params_file import urdf_in


def test_the_urdf_is_found_in_moveit_pys_parameter_file(tmp_path):
    (path := tmp_path / "moveit.yaml").write_text("/**:\n  ros__parameters:\n    robot_description: <robot/>\n")
    assert urdf_in(path) == "<robot/>"
