"""`THOROUGH=10 bin/test` plays ten times as many random games."""

import os

THOROUGH = int(os.environ.get("THOROUGH", 1))
