"""One adapter for each form in which detectors publish."""
