"""Split and delete by rule over a parse, and rank the results (Maddela, Alva-Manchego and Xu, 2021)."""
