from tests.gallery_fixtures import *  # noqa: F403
