from tests.backup.saved import saved  # noqa: F401
from tests.gallery_fixtures import *  # noqa: F403
