"""The desktop simulator: the timer's own firmware on virtual hardware."""
