"""Published fact checks."""

from verifact.settings import env

GOOGLE_FACTCHECK_API_KEY = env.text("GOOGLE_FACTCHECK_API_KEY")
VERIFACT_GOOGLE_FACTCHECK_URL = env.url(
    "VERIFACT_GOOGLE_FACTCHECK_URL", "https://factchecktools.googleapis.com"
)
VERIFACT_GOOGLE_FACTCHECK_PER_MINUTE = env.integer(
    "VERIFACT_GOOGLE_FACTCHECK_PER_MINUTE", 60, minimum=1
)
