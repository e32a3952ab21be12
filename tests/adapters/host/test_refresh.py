import json
import sys

import pytest

from tests.knowledge.threads.remote.sites import TOKEN, GitHub
from tests.knowledge.threads.samples import REPO, github_comment, github_issue

pytestmark = [pytest.mark.model, pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")]


async def test_serve_refreshes_a_repository_and_answers_from_it(bot):
    with GitHub([github_issue(1)]) as github:
        process = bot(github_token=TOKEN, github_api_url=github.url, refresh_hours=0.0001)
        assert (await process.run("learn", "github", "acme/loom"))[0] == 0
        github.lists["issues"].append(github_issue(2, [github_comment(1)], title="ONNX export drops the last layer"))
        await process.serve()
        await process.logs("Refreshed acme/loom: 1 new")
        _, body = await process.request("POST", "/v1/diagnose", json={"text": "ONNX export drops the last layer"})
        assert json.loads(body)["related"][0]["url"].startswith(f"{REPO}/issues/1#issuecomment-1")
        process.child.terminate()
        assert await process.ended() == 0 and TOKEN not in "".join(process.log)
