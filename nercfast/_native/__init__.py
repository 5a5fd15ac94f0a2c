"""Cython bindings to the C++ core in csrc/."""
