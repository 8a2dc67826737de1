"""Gives each student the lessons and the dashboard. Add your school's authenticator: see docs/deployment.md."""

import sys

c = get_config()  # noqa: F821

c.Spawner.cmd = [sys.executable, "-m", "cardkit.app.hub_user"]
c.Spawner.default_url = "/voila/render/cardkit-lessons/dashboard.ipynb"
c.Spawner.args = [
    # A closed page's kernel ends after five minutes.
    "--MappingKernelManager.cull_idle_timeout=300",
    "--MappingKernelManager.cull_interval=60",
]
c.Spawner.http_timeout = 120  # a whole class may sign in at once
