"""Starts OpenNMT-py's training. It runs in that environment, and imports nothing of termqa's."""

import argparse
import warnings

import torch

# At the top, since the process for each further GPU imports this file too.
torch.serialization.add_safe_globals([argparse.Namespace, set])
torch.set_float32_matmul_precision("medium")
warnings.simplefilter("ignore", FutureWarning)

if __name__ == "__main__":
    from onmt.bin.train import main

    main()
