"""The formula language: a parser, a tree, and a module for each thing that is computed from the tree."""

from jeongsan.formula.formula import Formula
from jeongsan.formula.tree import FormulaError

__all__ = ["Formula", "FormulaError"]
