"""SayCan: a scorer says which steps help, the robot which it can do, and the best of both is carried out."""
