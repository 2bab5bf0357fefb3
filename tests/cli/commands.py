import asyncio
import os
import sys

FREE_PORTS = {"TAVOLA_PORT": "0", "TAVOLA_DIALECTS__*__PORT": "0"}


async def run(*command, cwd=None, **variables):
    """The exit status, and all that was printed."""
    process = await asyncio.create_subprocess_exec(
        *map(str, command),
        cwd=cwd,
        env=os.environ | FREE_PORTS | variables,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(), 200)
    finally:
        if process.returncode is None:
            process.kill()
    return process.returncode, output.decode()


async def failure(*arguments, **more):
    """The one line with which `tavola` fails."""
    status, output = await run(sys.executable, "-m", "tavola", *arguments, **more)
    assert status == 1
    (line,) = output.splitlines()
    return line
