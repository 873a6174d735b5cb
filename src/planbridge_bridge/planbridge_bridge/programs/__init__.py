"""The typed interface, for programs and agents. They have none of a person's rights."""
