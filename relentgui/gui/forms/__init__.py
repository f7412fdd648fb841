"""Forms, derived from option declarations."""
