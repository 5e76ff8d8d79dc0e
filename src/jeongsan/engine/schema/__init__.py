"""What a campaign may hold: the words, kinds of cell, columns and verbs, and the tables once they are read."""
