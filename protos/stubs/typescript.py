"""The TypeScript stubs, from protobuf-es."""

import subprocess
from pathlib import Path

from stubs import protoc

FOLDER = "clients/typescript/src/v1"
PLUGIN = "@bufbuild/protoc-gen-es@2.9.0"  # The oldest runtime that package.json allows.


def generate(scratch: Path) -> Path:
    install = ["npm", "install", "--ignore-scripts", "--loglevel=error", f"--prefix={scratch}"]
    subprocess.run([*install, PLUGIN], stdout=subprocess.DEVNULL, check=True)
    protoc(
        f"--plugin={scratch}/node_modules/.bin/protoc-gen-es",
        f"--es_out=target=ts,json_types=true,import_extension=js:{scratch}",
    )
    package = scratch / "dicehall/v1"
    lines = ["// The messages and enums of dicehall.v1. Generated: do not edit.", ""]
    lines += [f'export * from "./{stub.stem}.js";' for stub in sorted(package.iterdir())]
    (package / "index.ts").write_text("\n".join([*lines, ""]))
    return package
