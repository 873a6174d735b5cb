# Something that happened between planner and robot.

# The task's status changed.
string TASK="task"
# The planner said `text` to the person.
string ANSWER="answer"
# Any other system message of the planner: `text` untouched, with its human_id as `detail`.
string SYSTEM="system"
# The action in `text` began or ended. If it failed, `detail` says why.
string ACTION_STARTED="action_started"
string ACTION_SUCCEEDED="action_succeeded"
string ACTION_FAILED="action_failed"
string ACTION_INTERRUPTED="action_interrupted"
# The action in `text` waits for a person. Answer through the confirm service, with `detail` as the id.
string CONFIRMATION="confirmation"

string kind
string instruction_id
string text
string detail
