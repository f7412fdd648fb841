"""Arrays in, frozen results out, in nats. No text, files or Qt.

Modules write `import scipy` and then `scipy.special.…`: scipy loads a subpackage on first use, which keeps it
out of start-up.
"""
