"""The OpenNMT-tf trainer."""
