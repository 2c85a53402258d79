"""The model folder, the engine, the methods and injection."""
