"""Experiments that play games of their own, apart from the line-up's."""
