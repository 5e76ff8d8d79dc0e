"""Who can reach the desk: its server, the guard in front of it, and finding a desk that is open already."""
