"""An organiser's tables as a declared `Combat`. docs/adding-a-system.md lists the names that its formulas use."""
