"""The operator's web page, for a running bridge or for a recording."""
