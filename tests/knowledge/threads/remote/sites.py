"""Stand-ins for GitHub's GraphQL API and a Discourse forum, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN = "ghp_forTestsOnly"


class Site:
    """`faults` maps a request's number, from 1, to the (status, headers, body) that it gets instead."""

    def __init__(self):
        self.requests, self.faults = [], {}
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                payload = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
                site.requests.append((self.path, self.headers.get("Authorization"), payload))
                status, headers, body = site.faults.get(len(site.requests)) or site.answer(*site.requests[-1])
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

            do_POST = do_GET

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()


def connection(nodes, size, after=None):
    start = int(after or 0)
    more = {"hasNextPage": start + size < len(nodes), "endCursor": str(start + size)}
    return {"totalCount": len(nodes), "pageInfo": more, "nodes": nodes[start : start + size]}


class GitHub(Site):
    """Serves two of everything a page, whatever is asked for."""

    def __init__(self, issues=(), discussions=()):
        super().__init__()
        self.lists = {"issues": list(issues), "discussions": list(discussions)}

    def answer(self, path, authorization, payload):
        variables = payload["variables"]
        if authorization != f"Bearer {TOKEN}":
            return 401, {}, {"message": "Bad credentials"}
        if "id" in variables:
            threads = [*self.lists["issues"], *self.lists["discussions"]]
            nodes = [*threads, *(comment for thread in threads for comment in thread["comments"])]
            parent = next(node for node in nodes if node["id"] == variables["id"])
            children = parent.get("comments") or parent["replies"]
            return 200, {}, {"data": {"node": {"list": self._paged(children, variables["after"])}}}
        if (variables["owner"], variables["name"]) != ("acme", "loom"):
            error = {"type": "NOT_FOUND", "message": "Could not resolve to a Repository."}
            return 200, {}, {"data": {"repository": None}, "errors": [error]}
        threads = self.lists["issues" if "list: issues" in payload["query"] else "discussions"]
        newest_first = sorted(threads, key=lambda thread: thread["updatedAt"], reverse=True)
        return 200, {}, {"data": {"repository": {"list": self._paged(newest_first, variables["after"])}}}

    def _paged(self, nodes, after=None):
        inner = [{key: self._paged(node[key]) for key in ("comments", "replies") if key in node} for node in nodes]
        return connection([node | paged for node, paged in zip(nodes, inner, strict=True)], 2, after)


class Discourse(Site):
    """Lists two topics a page, and gives two posts with a topic."""

    def __init__(self, topics):
        super().__init__()
        self.topics, self.hidden = list(topics), set()

    def answer(self, path, authorization, payload):
        address = urlsplit(path)
        query = parse_qs(address.query)
        if address.path == "/latest.json":
            ordered = sorted(
                self.topics, key=lambda topic: (topic.get("pinned", False), topic["bumped_at"]), reverse=True
            )
            start = 2 * int(query["page"][0])
            more = {"more_topics_url": "/latest?page=next"} if start + 2 < len(ordered) else {}
            return 200, {}, {"topic_list": {"topics": ordered[start : start + 2], **more}}
        if not address.path.startswith("/t/"):
            return 404, {}, b"<html>Not found</html>"
        topic = next(topic for topic in self.topics if str(topic["id"]) == address.path.split("/")[2].split(".")[0])
        posts = topic["post_stream"]["posts"]
        if topic["id"] in self.hidden:
            return 403, {}, {"errors": ["You are not permitted to view the requested resource."]}
        if address.path.endswith("/posts.json"):
            return (
                200,
                {},
                {"post_stream": {"posts": [post for post in posts if str(post["id"]) in query["post_ids[]"]]}},
            )
        return 200, {}, topic | {"post_stream": topic["post_stream"] | {"posts": posts[:2]}}
