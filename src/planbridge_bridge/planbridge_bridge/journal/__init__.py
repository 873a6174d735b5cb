"""What the bridge tells the console and writes into recordings."""
