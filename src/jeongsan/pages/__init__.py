"""The styles and scripts that the desk and the fight page share. Browsers run them as they are, with no build step."""

from pathlib import Path

FOLDER = Path(__file__).parent
