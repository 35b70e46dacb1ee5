"""The interface that every game implements, and the types that it uses."""
