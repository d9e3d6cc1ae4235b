"""Schemathesis sends what the OpenAPI document allows, and what it forbids."""

import subprocess
import sys

# Some rules cannot be put in a schema (a schedule's grammar, a PIN that is taken), so a request
# that fits the schema may be refused.
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance,negative_data_rejection"
)
# A list that is too long may be too large a body as well, and in a form 0 does mean false.
CONFIG = """
[checks.negative_data_rejection]
expected-statuses = [400, 401, 403, 404, 405, 409, 413, 422, 429, 503]

[[operations]]
include-path-regex = "^/v1/(guide|detect)$"
checks.negative_data_rejection.expected-statuses = [200, 400, 404, 405, 413, 429]
"""


def test_the_api_keeps_to_its_document(serve, tmp_path):
    served = serve(door=True, attempts__timeout_seconds=1)
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{served.url}/v1/openapi.json"),
        *("--header", f"Authorization: Bearer {served.token('admin')}"),
        *("--checks", CHECKS, "--phases", "coverage,fuzzing", "--mode", "all"),
        *("--seed", "1", "--max-examples", "4", "--generation-database", "none"),
        *("--suppress-health-check", "all", "--request-timeout", "60", "--no-color"),
        *("--exclude-path", "/v1/events/stream"),  # it never ends
        *("--exclude-operation-id", "add_webhook"),  # it would post to addresses that it made up
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
