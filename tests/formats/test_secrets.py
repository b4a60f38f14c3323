import json
import random
import string

import pytest

from memlint import find_secrets, mask

# Built here, so that no scanner takes this file for a leak.
RANDOM = "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=36))


@pytest.mark.parametrize(
    "template",
    [
        'password: "%"', "PASSWORD   = %", "password:\t%", "password：%", "'password' => '%'",
        '{"password": "%"}', "| password | % |", "the password for staging is %", "DB_PASS=%",
        "password is `x9;%`", "password: x9(%)", "psql --password %", "mysql -u root -p%",
        "curl -u admin:% https://acme.net", "Authorization: Basic %", "authorization: bearer %",
        "AccountKey=%==;", "PRIVATE_KEY=%", "aws_secret_access_key=/%", "key\u00a0ghp_%",
        "?next=key%3Dghp_%", "postgres://app:x9@%@db.acme.net/app", "https://%@git.acme.net/app",
    ],
)  # fmt: skip
def test_a_secret_is_masked_as_typed_and_inside_a_graph_line(template):
    text = RANDOM.join(template.rsplit("%", 1))
    assert any(secret.likely for secret in find_secrets(text))
    assert RANDOM[:6] not in mask(text)
    assert RANDOM[:6] not in mask(json.dumps(text, ensure_ascii="：" not in text))


@pytest.mark.parametrize("value", ["hunter2", "correcthorsebattery"])
def test_a_weak_password_is_masked_too(value):
    assert value not in mask(f"password: {value}")


@pytest.mark.parametrize(
    "text",
    [
        "new Client({ apiKey: process.env.MEM0_API_KEY! })",
        "api_key_copied: 2024-01-15T10:01:30Z",
        "API_KEYS=client1-key:user,client2-key:user",
        '"from_token": "0x833589fcd6edb6e08f4c7c32d4f71b54bda02913"',
        "token = base64.b64decode(raw)",
        "stakingToken = IERC20(_stakingToken);",
        "/reset?token=a1b2c3d4e5f6",
        "the branch sk-billing-2024-01-15-f3e9c1-results",
        "Fixed the token 5dbad490cc53 refresh",
        "`Options.secretKey`: `Uint8Array` (optional)",
    ],
)
def test_code_and_examples_raise_no_alarm(text):
    assert not any(secret.likely for secret in find_secrets(text))
