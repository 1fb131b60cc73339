"""Sign-in and the editorial desk."""

from datetime import timedelta

from verifact.settings import env

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]

AXES_FAILURE_LIMIT = env.integer("VERIFACT_SIGN_IN_ATTEMPTS", 5, minimum=1)
AXES_COOLOFF_TIME = timedelta(minutes=env.integer("VERIFACT_SIGN_IN_WAIT_MINUTES", 15, minimum=1))
# By the pair: a newsroom shares one address, and a stranger must not lock out an editor.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "accounts.requests.client_address"
AXES_LOCKOUT_TEMPLATE = "desk/locked_out.html"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_VERBOSE = False

# Until an admin saves the desk's rules.
DESK_STARTING_BLIND_PERCENT = 10
