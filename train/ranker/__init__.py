"""The recipe of the model that ranks splits and deletions."""
