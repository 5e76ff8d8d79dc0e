"""The sync jobs and bots that the desk runs, and what it remembers of them."""
