"""A campaign in Google Sheets: setting it up, and keeping it settled while people type."""


def is_url(name: str) -> bool:
    """Whether a name is a link rather than a file. It is here so that asking loads none of Google's libraries."""
    return name.strip().lower().startswith(("https://", "http://", "docs.google.com/"))
