"""An action that meets a faulty server or an interrupt. Each function gives what the planner is told."""


def interrupted_before_acceptance(rig, action, server):
    rig.sim.do("fault", server=server, kind="hold")
    rig.planner.send(action)
    rig.sim.wait_until(lambda truth: truth["held_back"][server])
    rig.planner.send(interrupt=True)
    rig.planner.environment()  # a round trip, in which a report that did not wait for the goal would arrive
    assert not rig.planner.has_heard("action_feedback")
    rig.sim.do("release")
    return rig.planner.report()


def interrupted_after_acceptance(rig, action, server):
    rig.sim.do("fault", server=server, kind="hang")
    rig.planner.send(action)
    rig.until_running(server)
    return rig.planner.interrupt()


def failure(rig, action, server, kind, **details):
    rig.sim.do("fault", server=server, kind=kind, **details)
    why = rig.planner.fail(action)
    rig.sim.wait_until(lambda truth: not truth["dead"])
    rig.assert_still()
    assert server in why or "the arm did not follow" in why
    return why
