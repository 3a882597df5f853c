"""The usual chains of stages, each as one function."""
