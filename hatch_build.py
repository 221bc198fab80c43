"""Stops an install at its first step on a Mac that cannot run Parkbench. Hatchling loads this file.

Without it, the installer would try to build LLVM's bindings from source, and end with a compiler's errors.
"""

import platform
import sys
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface

INTEL_MAC = """
Parkbench cannot be installed on an Intel Mac, because Numba, the compiler that it needs, is no longer built for one.
If this Mac has an Apple chip (M1 or later), this Python was made for Intel. Use one that was made for Apple silicon.
"""


class SystemCheck(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
            sys.exit(INTEL_MAC)
