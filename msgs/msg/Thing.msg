string name
string category
# The middle of its box on the map, and the box's length, width and height, in metres. Empty if unknown.
float64[] position
float64[] size
