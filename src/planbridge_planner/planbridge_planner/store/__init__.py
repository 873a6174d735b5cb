"""What outlives a connection and a planner: in SQLite, or in PostgreSQL for several planners."""
