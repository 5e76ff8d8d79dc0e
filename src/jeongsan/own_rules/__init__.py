"""Rules that an organiser writes in cells: preconditions, changes, triggers and conditions.

A system adds `columns.COLUMNS` and `columns.CONDITION_COLUMNS` to its skills, and lists the parts `OwnConditions`,
`OwnRules` and `Triggers`, in that order. Its action calls `OwnRules.begin`, `targets.choose` and `make_changes`.
Conditions that last turns or rounds are counted down by `TurnEnded` and `RoundEnded`, which its battles must emit.
"""
