# As in `ontop`, [apple.n.01_1, countertop.n.01_1], true.
string predicate
string[] arguments
bool holds
