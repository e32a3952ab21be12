"""Starts the bot cheaply: one process imports everything and opens a small diagnoser, then forks for each start."""

import asyncio
import gc
import json
import os
import signal
import socket
import sys
import tempfile
import traceback
from functools import partialmethod

from tests.adapters.conversations import ALLOCATOR
from tests.conftest import MODEL_CACHE


class Forks:
    """Runs one child at a time. Only `wait` reaps it, so its id cannot pass to another process before then."""

    async def __aenter__(self):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TRACEMEDIC_")}
        own = {"TRACEMEDIC_CONFIG": os.devnull, "TRACEMEDIC_CACHE_DIR": str(MODEL_CACHE), "no_proxy": "*"}
        # A pool's threads do not survive a fork.
        one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        command = (sys.executable, "-m", __name__)
        self._parent = await asyncio.create_subprocess_exec(*command, env=inherited | own | one_thread, **pipes)
        self.pid, self.log = None, []
        self._reading = asyncio.create_task(self._read_log())
        return self

    async def __aexit__(self, *_):
        if self.pid:
            await self.kill()
        self._parent.stdin.close()
        await self._reading
        await self._parent.wait()

    async def _read_log(self):
        async for line in self._parent.stderr:
            self.log.append(line.decode())

    async def _ask(self, **order):
        self._parent.stdin.write(json.dumps(order).encode() + b"\n")
        line = await self._parent.stdout.readline()
        assert line, "".join(self.log)
        return json.loads(line)

    async def start(self, settings, **work):
        """`work` is `discord`, an address, to serve, or `arguments` for another command."""
        self.pid, port = await self._ask(settings=settings, **work)
        self.address = f"http://127.0.0.1:{port}"

    async def wait(self):
        status, self.pid = await self._ask(), None
        return status

    async def kill(self):
        os.kill(self.pid, signal.SIGKILL)
        return await self.wait()


def _prepare():
    """Returns what a child runs."""
    import discord
    import onnxruntime
    import yarl

    import adapters.cli.learn
    import adapters.discord.runner
    import adapters.telegram.runner  # noqa: F401
    from adapters.cli.main import app
    from adapters.host.server import serve
    from bot.diagnosis.startup import load_knowledge, open_diagnoser
    from bot.learning import learner
    from bot.settings import Settings
    from tests.bot.community import ANN, Community

    usual_options = onnxruntime.SessionOptions

    def one_thread():
        options = usual_options()
        options.intra_op_num_threads = 1
        return options

    async def fill_caches(settings):
        community = Community(settings, diagnoser)
        await community.say(ANN, ALLOCATOR)
        await community.service.close()

    onnxruntime.SessionOptions, learner.BATCH = one_thread, 5
    # discord.py would wait two seconds at each start for more servers.
    state = discord.state.AutoShardedConnectionState
    state.__init__ = partialmethod(state.__init__, guild_ready_timeout=0.1)
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data_dir=folder, default_mode="help")
        writeups = [writeup for writeup in load_knowledge(settings).published if "allocator" in writeup.id]
        diagnoser = open_diagnoser(settings, writeups)
        asyncio.run(fill_caches(settings))
    gc.freeze()

    def run(order, listener):
        os.environ.update({f"TRACEMEDIC_{name.upper()}": str(value) for name, value in order["settings"].items()})
        if "arguments" in order:
            app(order["arguments"], standalone_mode=False)
            return
        discord.http.Route.BASE = f"{order['discord']}/api"
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(order["discord"])
        asyncio.run(serve(Settings(), diagnoser, listener))

    return run


def _main():
    run, pid = _prepare(), None
    for line in sys.stdin:
        if not (order := json.loads(line)):
            print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
            pid = None
            continue
        with socket.create_server(("127.0.0.1", 0)) as listener:
            if pid := os.fork():
                print(json.dumps([pid, listener.getsockname()[1]]), flush=True)
                continue
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            try:
                run(order, listener)
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)
    if pid:  # the harness itself was stopped
        os.kill(pid, signal.SIGKILL)


if __name__ == "__main__":
    _main()
