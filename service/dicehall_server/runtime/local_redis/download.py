"""A program that installs conda-forge's Valkey in the directory given as its argument."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import rattler


async def install_valkey(prefix: Path) -> None:
    with TemporaryDirectory(dir=prefix) as downloads:
        packages = await rattler.solve(
            ["conda-forge"],
            ["valkey-server >=8,<10"],
            gateway=rattler.Gateway(cache_dir=Path(downloads, "index")),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            packages, prefix, cache_dir=Path(downloads, "packages"), show_progress=False
        )


if __name__ == "__main__":
    try:
        asyncio.run(install_valkey(Path(sys.argv[1])))
    except Exception as error:  # py-rattler's errors have no common base.
        sys.exit(" ".join(str(error).split()))
