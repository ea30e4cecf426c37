"""What is written to disk: saved experiments, edited points and exports."""
