"""What keeps training safe: checks on input, the watch for divergence, the progress bar."""
