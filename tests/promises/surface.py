"""The public names that are not in the protos, as one fact on each line.

A release may add lines to the baseline. One that loses a line has broken somebody's program.
"""

import asyncio
import base64
import enum
import importlib
import inspect
import json
import os
import re
import tempfile
import typing
from pathlib import Path
from unittest import mock

import dicehall_web
from prometheus_client import REGISTRY

from dicehall import v1
from dicehall_cli import pytest_plugin
from dicehall_cli.archive import lag, schema
from dicehall_cli.connection.private_service import Sandbox, running_sandbox
from dicehall_cli.main import make_app
from dicehall_server.engine import webhook_receiver
from dicehall_server.telemetry.metrics import Metrics
from tests.harness import clean_environment, wait_until
from tests.harness.forked import start_forked
from tests.harness.receiver import SECRET, Receiver

BASELINE = Path(__file__).with_name("baseline")
MODULES = (
    "dicehall",
    "dicehall_bots",
    "dicehall_rules",
    "dicehall_rules.ludo",
    "dicehall_rules.trictrac",
)
_PROTOCOLS = {"__enter__", "__aenter__", "__iter__", "__str__"}
_CALLBACK = re.compile("Callback$|^(constructor|load|offer|get (serviceAddress|hasToken))$")
# The ways in which the scripts name a part: outright, under a condition, or from a table.
_PARTS = (
    r'(?:\bpart: |"part", |\bsection\(\s*)["`]([a-z -]+)',
    r'\bpart(?::| =) .*\? "([a-z -]+)"',
    r"(?s)const (?:ART_PARTS|SHAPES|SIGNS) = (.*?);",
)


def python():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield from describe(f"{module.__name__}.{name}", getattr(module, name))


def describe(name, value):
    yield name
    if inspect.isclass(value):
        yield from _class(name, value)
    elif inspect.isfunction(value) or inspect.ismethod(value):
        yield from _arguments(name, value)


def _class(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("dicehall")]
    for base in kind.__mro__[1:]:
        if issubclass(base, Exception) or base is str:
            yield f"{name} is a {base.__name__}"
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
        return
    members = {key for base in ours for key in (*vars(base), *inspect.get_annotations(base))}
    for member in sorted(members):
        if member in _PROTOCOLS:
            yield f"{name}.{member}"
        elif not member.startswith("_"):
            yield from describe(f"{name}.{member}", getattr(kind, member, None))
    made_by_callers = hasattr(kind, "_fields") or "__init__" in vars(kind)
    if made_by_callers and not getattr(kind, "_is_protocol", False):
        yield from _arguments(name, kind)


def _arguments(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    if any(each.name.startswith("_") for each in parameters):
        return
    required = []
    for index, each in enumerate(parameters):
        if each.kind is each.VAR_POSITIONAL:
            yield f"{name}(*) from {index}"
        elif each.kind is each.VAR_KEYWORD:
            options = [typing.get_type_hints(each) for each in typing.get_args(each.annotation)]
            yield from (f"{name}({key}=)" for keys in options for key in keys)
        else:
            default = "" if each.default is each.empty else _shown(each.default)
            place = "" if each.kind is each.KEYWORD_ONLY else f" or at {index}"
            yield f"{name}({each.name}={default}){place}"
            required += [] if default else [each.name]
    manner = "is awaited and " if inspect.iscoroutinefunction(function) else ""
    yield f"{name} {manner}needs only ({', '.join(required)})"


def _shown(default):
    return default.__name__ if callable(default) else repr(default)


def command_line():
    root = make_app()
    yield from _command(root, "dicehall", root.default_parameter)
    for argument in _arguments_of(root["serve"], root.default_parameter):
        yield from _serve_variable(root["serve"], argument.name)


def _serve_variable(serve, flag):
    """`serve` reads its variables in a way of its own, so see which flag each really sets."""
    variable = "DICEHALL_" + flag.removeprefix("--").replace("-", "_").upper()
    arguments = serve.assemble_argument_collection()
    with mock.patch.dict(os.environ, {variable: "1"}, clear=True):
        for source in serve.config:
            source(serve, (), arguments)
    yield from (f"dicehall serve {each.name} from ${variable}" for each in arguments if each.tokens)


def _arguments_of(app, defaults):
    arguments = app.assemble_argument_collection(default_parameter=defaults)
    return [each for each in arguments if not each.children]


def _command(app, name, defaults):
    yield name
    if app.default_command:
        arguments = _arguments_of(app, defaults)
        for argument in arguments:
            yield from _flag(name, argument)
        needed = sorted(each.name for each in arguments if each.required)
        yield f"{name} needs only ({', '.join(needed)})"
    for word in app:
        if not word.startswith("-"):
            yield from _command(app[word], f"{name} {word}", defaults)


def _flag(command, argument):
    if argument.field_info.is_positional_only:
        yield f"{command} {argument.name} at {argument.index}"
    else:
        yield from (f"{command} {flag}" for flag in argument.names)
    for variable in argument.parameter.env_var:
        yield f"{command} {argument.name} from ${variable}"
    for choice in argument.get_choices() or ():
        yield f"{command} {argument.name}={choice}"


def web():
    """Read from the source, so that it needs no browser."""
    folder = Path(dicehall_web.__file__).parent
    everything = "".join(file.read_text("utf-8") for file in folder.rglob("*.js"))
    yield from set(re.findall(r"var\((--dicehall-[a-z-]+)", everything))
    for name in re.findall(r'"slot", { name: ["`](.*?)["`]', everything):
        yield "slot " + re.sub(r"\${.*}", "N", name)
    parts = " ".join(names for way in _PARTS for names in re.findall(way, everything))
    yield from (f"part {name}" for name in re.findall(r"[a-z][a-z-]+", parts))
    yield from (f"/{page.stem}" for page in folder.rglob("*.html") if page.stem != "start")
    for file in folder.rglob("*.js"):
        code = re.sub(r"(?m)^//.*", "", file.read_text("utf-8"))
        if not (defined := re.search(r'(?m)^define\("(dicehall-([a-z]+))"', code)):
            continue
        tag, script = defined[1], (folder / f"{defined[2]}.js").resolve(strict=True)
        if "extends SavedGameElement" in code:
            code += (folder / "replay/element.js").read_text("utf-8")
        if "extends ServiceElement" in code:
            shared = (folder / "shared/element.js").read_text("utf-8")
            code += re.search(r"(?ms)^export class ServiceElement .*?^}", shared)[0]
        attributes = json.loads(re.search(r"(?s)observedAttributes = (.*?);", code)[1])
        members = re.findall(r"(?m)^  ((?:[gs]et )?[a-z]\w*)\(.*\) {$", code)
        events = set(re.findall(r'(?:emit|Event)\(\s*"(dicehall-[a-z]+)"', code))
        yield f"<{tag}> from /web/{script.name}"
        yield from (f"<{tag}> attribute {name}" for name in attributes)
        yield from (f"<{tag}> event {name}" for name in events)
        yield from (f"<{tag}> {name}" for name in set(members) if not _CALLBACK.search(name))


def archive():
    for table in schema.metadata.sorted_tables:
        yield from (f"{table.name}.{column.name} {column.type}" for column in table.columns)


def metrics():
    with mock.patch.object(REGISTRY, "register") as register:  # So that it can be done again.
        Metrics(methods=[])
    for (metric,), _ in register.call_args_list:
        [family] = metric.describe()
        name = family.name + ("_total" if family.type == "counter" else "")
        yield f"{name} is a {family.type}"
        yield from (f"{name} label {label}" for label in metric._labelnames)
    yield lag.METRIC


def sandbox():
    yield from (f"fixture {name}" for name in vars(pytest_plugin) if name.startswith("dicehall_"))
    fields = inspect.get_annotations(Sandbox).keys() - {"has_stopped"}
    yield from (f"dicehall_sandbox.{name}" for name in fields)
    yield from _arguments("dicehall_sandbox_options", running_sandbox)
    pytest_plugin.pytest_addoption(parser := mock.Mock())
    for (name, _), options in parser.addini.call_args_list:
        yield f"ini {name}={options['default']}"
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "output")
        with start_forked(["sandbox"], log=log, cwd=folder, env=clean_environment({})) as process:
            wait_until(lambda: "\n" in log.read_text(), 60)
            process.terminate()
            process.wait(30)
        yield from (f"JSON line has {key}" for key in json.loads(log.read_text()))


def webhooks():
    """What a receiver gets for each kind of notice. The protos hold what is inside `data`."""

    async def post_each(url):
        sender = webhook_receiver.Receiver(url, [base64.b64decode(SECRET.removeprefix("whsec_"))])
        for kind in v1.Notice.DESCRIPTOR.oneofs_by_name["kind"].fields:
            await sender.post("id", v1.Notice(**{kind.name: {}}))
        await sender.close()

    with Receiver() as receiver:
        asyncio.run(post_each(receiver.url))
    for attempt in receiver.accepted:
        kind = attempt.message["type"]
        yield from (f"{kind} body {key}" for key in attempt.message)
        yield from (f"{kind} header {key}" for key in attempt.headers if key.startswith("webhook-"))


SURFACES = {
    "python.txt": python,
    "command-line.txt": command_line,
    "web.txt": web,
    "archive.txt": archive,
    "metrics.txt": metrics,
    "sandbox.txt": sandbox,
    "webhooks.txt": webhooks,
}


def promised(file_name):
    return set((BASELINE / file_name).read_text(encoding="utf-8").splitlines())
