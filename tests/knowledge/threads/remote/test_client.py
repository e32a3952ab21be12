import pytest

from knowledge.threads.remote.client import JsonClient, RemoteError


@pytest.mark.parametrize(("proxy", "token"), [("ftp://me:hunter2@127.0.0.1:9", "plain"), ("", "“hunter2”")])
def test_an_unusable_proxy_or_token_is_named_and_not_shown(monkeypatch, proxy, token):
    monkeypatch.setenv("https_proxy", proxy)
    with pytest.raises(RemoteError, match=r"token .* proxy") as raised:
        JsonClient("https://127.0.0.1:9", lambda seconds, why: None, {"Authorization": f"Bearer {token}"})
    assert "hunter2" not in str(raised.value)
