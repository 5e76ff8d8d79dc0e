"""A result as people see it: tables for the organisers, and what may be published to runners."""
