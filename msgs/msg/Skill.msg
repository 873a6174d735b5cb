string name
string description
# The JSON Schema of its arguments.
string parameters
bool moves
bool needs_confirmation
