"""How the aligner's inner loops are compiled."""

import numba

# Numba's cache misses a change to a function in another file, so kernels never call across files.
kernel = numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
