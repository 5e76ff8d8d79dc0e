"""Making sense of what people type in a row: commands, names, times, dice and amounts."""
