"""Subwords, trainers and export. No other folder imports TensorFlow or PyTorch."""
