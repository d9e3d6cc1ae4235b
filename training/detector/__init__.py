"""The shape model, the Haar cascade and the Active Shape Model."""
