"""Settings, by topic. docs/settings.md lists those that come from the environment."""

from verifact.settings.api import *
from verifact.settings.checking import *
from verifact.settings.desk import *
from verifact.settings.factchecks import *
from verifact.settings.home import *
from verifact.settings.languages import *
from verifact.settings.llm import *
from verifact.settings.operations import *
from verifact.settings.publishing import *
from verifact.settings.schedule import *
from verifact.settings.site import *
from verifact.settings.storage import *
from verifact.settings.web import *
