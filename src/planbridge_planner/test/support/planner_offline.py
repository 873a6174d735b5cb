"""Plan with no server."""

from planner_home import declared

from planbridge_planner.planning.plan import plan
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import Budget
from planbridge_planner.planning.world import PlanningState
from planbridge_planner.skills.recognise import recognise
from planbridge_protocol.messages import Function
from planbridge_scene.goals import read_goal


def repertoire_of(skills):
    return recognise([Function(**skill) for skill in skills])


def actions_for(scene, state, *goals, skills=None, untouched=(), cpu_sec=5):
    repertoire = repertoire_of(declared() if skills is None else skills)
    world = PlanningState(scene, state, mobile=repertoire.is_mobile)
    with Budget(cpu_sec) as budget:
        stages = plan(list(map(read_goal, goals)), Problem(world, repertoire, budget, frozenset(untouched)))
    return [step.action for stage in stages for subtask in stage.subtasks for step in subtask]


def carry_out(home, *goals, **options):
    """Plan, let the home judge every action and the last goal, and give the actions other than driving."""
    for action in actions_for(home.scene(), home.state(), *goals, **options):
        home.run(action)
    assert home.shows(goals[-1]), home.done
    return [action for action in home.done if not action.startswith("navigate")]
