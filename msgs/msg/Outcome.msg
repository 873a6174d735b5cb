# How a program's request ended.
string DONE="done"
string ANSWERED="answered"
# The robot has a question, and the task waits for the answer.
string ASKED="asked"
# The robot may not, or sees no way.
string DECLINED="declined"
# It tried.
string FAILED="failed"
string INTERRUPTED="interrupted"
# Of a preview that has found a plan.
string PLANNED="planned"
string status
# Why, for programs.
string code
# What the robot said, for people.
string message
# The actions that the robot began, or would.
string[] actions
# The things between which a question asks to choose.
string[] options
# JSON, or empty: what the skill returned, or the program's variables.
string data
