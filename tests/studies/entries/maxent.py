"""Maximum entropy."""

NO_FINDING = "It solves for the distribution that meets the constraints given, which has one exact answer."
