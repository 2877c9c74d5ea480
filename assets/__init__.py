"""Images, sounds, tracks, cars, device profiles, the default controls and the phone page."""

from pathlib import Path

FOLDER = Path(__file__).parent
