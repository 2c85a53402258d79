"""How the aligner's inner loops are compiled."""

import numba

# Numba's cache misses a change to a function in another file, so kernels never call across files.
# Unless inlined, a callee is optimised once alone and once in its caller's cached code, and the
# process that compiled them rounds otherwise than one that loads them.
kernel = numba.njit(cache=True, nogil=True, fastmath=True, forceinline=True, error_model="numpy")
