"""Learning the home: its rooms from the map, and its furniture from depth."""
