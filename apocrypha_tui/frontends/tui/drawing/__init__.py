"""Styled rows of text, and the figures and colours that they are made of. No widgets."""
