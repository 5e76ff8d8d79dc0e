"""The battle engine: one turn loop, one way for an action to go, and the declared rules that it plays."""
