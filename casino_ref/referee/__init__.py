"""Holds statements to the rules, one at a time, and gives the verdict on a record."""
