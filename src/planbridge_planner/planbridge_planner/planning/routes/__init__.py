"""Orders that save driving. They need NumPy, so they are imported only once a robot has given positions."""
