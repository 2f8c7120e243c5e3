"""Starts OpenNMT-py's training. It runs in that environment, and imports nothing of termqa's."""

import argparse
import warnings
from functools import partial

import torch

# At the top, since the process for each further GPU imports this file too.
torch.serialization.add_safe_globals([argparse.Namespace, set])
torch.set_float32_matmul_precision("medium")
warnings.simplefilter("ignore", FutureWarning)
if not torch.cuda.is_available() and torch.cpu._is_avx512_bf16_supported():
    # OpenNMT-py knows half precision only on a GPU.
    vars(torch.cuda.amp)["autocast"] = lambda enabled: torch.autocast("cpu", torch.bfloat16)
    vars(torch.optim)["Adam"] = partial(torch.optim.Adam, fused=True)

if __name__ == "__main__":
    from onmt.bin.train import main

    main()
