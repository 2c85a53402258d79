"""What both trainers ask of the processor and the memory allocator."""

import ctypes
import platform
from pathlib import Path

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # From glibc's malloc.h.


def cpu_has_bfloat16() -> bool:
    """Whether the processor multiplies bfloat16 itself; emulating it is slower than float32."""
    description = Path("/proc/cpuinfo")
    return description.exists() and "avx512_bf16" in description.read_text()


def keep_freed_memory() -> None:
    """Stops glibc from returning large blocks to the kernel, which would zero them each pass."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_MAX, 0)
        mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)
