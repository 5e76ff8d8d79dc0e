"""A campaign as it goes on: playing only the new rows, and telling which rulings have changed."""
