"""Everything in Frontier that faces a person. Its public interface is the command line."""

__all__ = ["__version__"]
__version__ = "0.1.0"
