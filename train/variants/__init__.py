"""What the simplifiers of the thesis's chapter 2 share, whichever network they train."""
