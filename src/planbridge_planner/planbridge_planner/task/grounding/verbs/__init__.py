"""What each kind of verb asks for, as facts to make true."""
