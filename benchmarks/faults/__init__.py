"""The whole product under faults: its parts, the tasks, the faults and the verdicts."""
