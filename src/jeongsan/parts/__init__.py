"""The parts that systems are assembled from. Each exists once, and names no game."""
