"""The parts that aim a camera without moving the base."""
