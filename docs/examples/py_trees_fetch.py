"""A py_trees tree that serves an orange: sliced if the robot can do that, or else whole.

./run exec python docs/examples/py_trees_fetch.py
"""

import sys
import time

import py_trees
from py_trees.common import Status

from planbridge import Robot


class Instruct(py_trees.behaviour.Behaviour):
    """Runs while the robot works. Its task is cancelled if the tree turns to something else."""

    def __init__(self, robot, text):
        super().__init__(text)
        self.robot, self.task = robot, None

    def initialise(self):
        self.task = self.robot.start(self.name)

    def update(self):
        if not self.task.done():
            return Status.RUNNING
        result = self.task.result()
        self.feedback_message = result.code or result.status
        return Status.SUCCESS if result.ok else Status.FAILURE

    def terminate(self, new_status):
        if self.task and new_status == Status.INVALID:
            self.task.cancel()


def main():
    with Robot() as robot:
        orders = ["Slice the orange and put it on the sofa", "Put the orange on the sofa"]
        snacks = [Instruct(robot, order) for order in orders]
        any_snack = py_trees.composites.Selector("A snack", memory=True, children=snacks)
        root = py_trees.composites.Sequence(
            "Serve", memory=True, children=[any_snack, Instruct(robot, "Go to the kitchen")]
        )
        while root.status not in (Status.SUCCESS, Status.FAILURE):
            root.tick_once()
            time.sleep(0.1)
    print(py_trees.display.ascii_tree(root, show_status=True))
    return 0 if root.status == Status.SUCCESS else 1


if __name__ == "__main__":
    sys.exit(main())
