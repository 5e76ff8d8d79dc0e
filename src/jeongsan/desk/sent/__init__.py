"""Which messages have been sent by hand, and which are still to be."""
