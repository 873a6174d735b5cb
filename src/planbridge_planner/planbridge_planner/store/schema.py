"""The tables, and the steps by which they came about."""

# Append only: a database records how many of these it has had.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        "CREATE TABLE migrations (version INTEGER PRIMARY KEY)",
        "CREATE TABLE robots (robot_id TEXT PRIMARY KEY, owner TEXT NOT NULL, init TEXT, record TEXT, "
        "seen_at BIGINT NOT NULL)",
        "CREATE INDEX robots_by_age ON robots (seen_at)",
        "CREATE TABLE tokens (robot_id TEXT PRIMARY KEY, digest TEXT, issued_at BIGINT NOT NULL)",
    ),
]
