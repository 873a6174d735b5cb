"""The models of the configuration file, from which the reference page and the JSON Schema are generated."""
