"""The tables on how often each space, site, campsite, ability and gear card is used, and what it pays."""
