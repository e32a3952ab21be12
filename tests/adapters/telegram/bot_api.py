"""A Bot API server on loopback. Point `telegram_api_url` at its `url`, from this process or another."""

import asyncio
import itertools
import re
import time
from collections import defaultdict

from aiogram import types
from aiohttp import web

from tests.adapters.telegram.wire import ApiError, bad_request, check_keyboard, checked, decoded, model_of, parse_text

TOKEN = "1234567890:" + "loopback-only_" * 2 + "1234567"
BOT = {"id": 1234567890, "is_bot": True, "first_name": "Medic", "username": "medic_bot"}
HANG, DROP = "hang", "drop"
"""Faults besides an ApiError: no answer until the client gives up, and a connection cut after the work was done."""
_ADMIN_RIGHTS = [name for name, field in types.ChatMemberAdministrator.model_fields.items() if field.is_required()]


def too_many_requests(seconds):
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


class BotApi:
    def __init__(self):
        self.chats, self.messages, self.files, self.menus = {}, {}, {}, {}
        self.admins, self.topics = defaultdict(set), defaultdict(set)
        self.migrated, self.muted, self.toasts, self.inline_results = {}, set(), {}, {}
        self.pending, self.calls, self.mistakes = [], [], []
        self.faults = defaultdict(list)
        """By method, used up one a call."""
        self.privacy_mode, self.webhook = False, {}
        self.folder, self.is_local, self.file_paths = None, False, {}
        """With a folder it is a server of the operator's, which stores files there and serves none."""
        self.ids, self.update_ids, self.clock = itertools.count(1), itertools.count(500), time.time
        self._changed, self.poller = asyncio.Event(), None

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/bot{token}/{method}", self._call)
        app.router.add_get(f"/file/bot{TOKEN}/files/{{id}}", self._download)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert not self.mistakes

    def update(self, **content):
        return checked(types.Update, {"update_id": next(self.update_ids), **content})

    def push(self, *updates):
        self.pending += updates
        self._notify()

    async def until(self, condition):
        """The condition is looked at again after each call."""
        while not condition():
            await self._changed.wait()

    def called(self, method):
        return [parameters for name, parameters in self.calls if name == method]

    def sent(self, chat_id):
        return [one for (chat, _), one in self.messages.items() if chat == chat_id and one["from"] == BOT]

    def store(self, chat_id, sender, **content):
        message = {"message_id": next(self.ids), "date": int(self.clock()), "chat": self.chats[chat_id], "from": sender}
        self.messages[chat_id, message["message_id"]] = message | content
        return message | content

    def add_file(self, data):
        name = f"file{next(self.ids)}"
        self.files[name] = data
        return {"file_id": name, "file_unique_id": name, "file_size": len(data)}

    def _notify(self):
        self._changed.set()
        self._changed = asyncio.Event()

    async def _download(self, request):
        if self.folder:
            return web.json_response(ApiError(404, "Not Found").body, status=404)
        return web.Response(body=self.files[request.match_info["id"]])

    async def _call(self, request):
        method, given = request.match_info["method"], decoded(await request.post())
        self.calls.append((method, given))
        self._notify()
        fault = self.faults[method].pop(0) if self.faults[method] else None
        try:
            if request.match_info["token"] != TOKEN:
                raise ApiError(401, "Unauthorized")
            if fault is HANG:
                await asyncio.Future()
            if isinstance(fault, ApiError):
                raise fault
            model = model_of(method)
            checked(model, given | ({"document": "upload"} if "document" in given else {}))
            result = await getattr(self, "_" + re.sub("[A-Z]", lambda one: f"_{one[0].lower()}", method))(**given)
            checked(model.__returning__, result)
        except ApiError as error:
            if error.code >= 500:
                return web.Response(status=error.code, text=f"<html>{request.path} is unavailable</html>")
            return web.json_response(error.body, status=error.code)
        except Exception as error:
            self.mistakes.append(f"{method}: {error!r}")
            return web.json_response(bad_request("the test server cannot read this").body, status=400)
        finally:
            self._notify()
        if fault is DROP:
            request.transport.close()
        return web.json_response({"ok": True, "result": result})

    async def _get_me(self):
        can = {"can_join_groups": True, "supports_inline_queries": True}
        return BOT | can | {"can_read_all_group_messages": not self.privacy_mode}

    async def _get_updates(self, allowed_updates, offset=0, **given):
        if self.webhook:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        self.pending = [one for one in self.pending if one["update_id"] >= offset and one.keys() & allowed_updates]
        self.poller = this = object()
        self._notify()
        try:
            async with asyncio.timeout(given["timeout"]):
                await self.until(lambda: self.pending or self.poller is not this)
        except TimeoutError:
            return []
        if self.poller is not this:
            raise ApiError(409, "Conflict: terminated by other getUpdates request")
        return self.pending[:100]

    async def _set_webhook(self, url, secret_token, allowed_updates):
        if not url.startswith("https://") or not re.fullmatch(r"[\w-]{1,256}", secret_token):
            raise bad_request("bad webhook: An HTTPS URL must be provided for webhook")
        self.webhook = {"url": url, "secret": secret_token}
        return True

    async def _get_webhook_info(self):
        info = {"has_custom_certificate": False, "pending_update_count": len(self.pending)}
        failure = {"last_error_message": self.webhook["error"]} if "error" in self.webhook else {}
        return {"url": self.webhook.get("url", ""), **info, **failure}

    async def _set_my_commands(self, commands, scope, language_code=""):
        if not all(re.fullmatch("[a-z0-9_]{1,32}", one["command"]) for one in commands):
            raise bad_request("BOT_COMMAND_INVALID")
        if not all(0 < len(one["description"]) <= 256 for one in commands):
            raise bad_request("command description is too long")
        self.menus[scope["type"], language_code] = {one["command"]: one["description"] for one in commands}
        return True

    def _reach(self, chat_id, thread=None):
        if chat_id in self.migrated:
            raise bad_request("group chat was upgraded to a supergroup chat", migrate_to_chat_id=self.migrated[chat_id])
        if chat_id not in self.chats:
            raise ApiError(403, "Forbidden: bot can't initiate conversation with a user")
        if thread and thread not in self.topics[chat_id]:
            raise bad_request("message thread not found")
        return {"message_thread_id": thread, "is_topic_message": True} if thread else {}

    def _content(self, text, parse_mode, reply_markup):
        text, entities = parse_text(text, parse_mode)
        check_keyboard(reply_markup or {})
        buttons = {"reply_markup": reply_markup} if "inline_keyboard" in (reply_markup or {}) else {}
        return {"text": text, "entities": entities, **buttons}

    async def _send_message(self, chat_id, text, parse_mode=None, reply_markup=None, reply_parameters=None, **more):
        where = self._reach(chat_id, more.get("message_thread_id"))
        if chat_id in self.muted:
            raise bad_request("not enough rights to send text messages to the chat")
        if reply_parameters and (quoted := self.messages.get((chat_id, reply_parameters["message_id"]))):
            where["reply_to_message"] = {name: value for name, value in quoted.items() if name != "reply_to_message"}
        elif reply_parameters and not reply_parameters.get("allow_sending_without_reply"):
            raise bad_request("message to be replied not found")
        return self.store(chat_id, BOT, **where, **self._content(text, parse_mode, reply_markup))

    async def _send_document(self, chat_id, document, message_thread_id=None):
        file = self.add_file(document.file.read()) | {"file_name": document.filename}
        return self.store(chat_id, BOT, **self._reach(chat_id, message_thread_id), document=file)

    async def _edit_message_text(self, chat_id, message_id, text, parse_mode=None, reply_markup=None, **_):
        self._reach(chat_id)
        if (old := self.messages.get((chat_id, message_id))) is None:
            raise bad_request("message to edit not found")
        new = {name: value for name, value in old.items() if name != "reply_markup"}
        new |= self._content(text, parse_mode, reply_markup)
        if new == old:
            raise bad_request("message is not modified")
        self.messages[chat_id, message_id] = new
        return new

    async def _delete_message(self, chat_id, message_id):
        if (chat_id, message_id) not in self.messages:
            raise bad_request("message to delete not found")
        if self.clock() - self.messages[chat_id, message_id]["date"] > 48 * 3600:
            raise bad_request("message can't be deleted for everyone")
        del self.messages[chat_id, message_id]
        return True

    async def _answer_callback_query(self, callback_query_id, text="", **_):
        if len(text) > 200 or callback_query_id in self.toasts:
            raise bad_request("query is too old and response timeout expired or query ID is invalid")
        self.toasts[callback_query_id] = text
        return True

    async def _answer_inline_query(self, inline_query_id, results, **_):
        if len(results) > 50 or any(len(one["id"].encode()) > 64 for one in results):
            raise bad_request("RESULT_ID_INVALID")
        contents = [one["input_message_content"] for one in results]
        texts = [parse_text(one["message_text"], one.get("parse_mode"))[0] for one in contents]
        self.inline_results[inline_query_id] = texts
        return True

    def _member(self, chat_id, user_id):
        user = {"id": user_id, "is_bot": user_id == BOT["id"], "first_name": "Someone"}
        if user_id not in self.admins[chat_id]:
            return {"status": "member", "user": user}
        return dict.fromkeys(_ADMIN_RIGHTS, False) | {"status": "administrator", "user": user}

    async def _get_chat_member(self, chat_id, user_id):
        self._reach(chat_id)
        return self._member(chat_id, user_id)

    async def _get_chat_administrators(self, chat_id):
        self._reach(chat_id)
        return [self._member(chat_id, one) for one in self.admins[chat_id]]

    async def _get_file(self, file_id):
        if file_id not in self.files:
            raise bad_request("invalid file_id")
        if len(self.files[file_id]) > 20 * 2**20:
            raise bad_request("file is too big")
        path = f"files/{file_id}"
        if self.folder:
            stored = self.folder / TOKEN / path
            stored.write_bytes(self.files[file_id])
            path = str(stored) if self.is_local else path
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": self.file_paths.get(file_id, path)}
