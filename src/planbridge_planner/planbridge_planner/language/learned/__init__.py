"""A trained tagger for the sentences that the rules cannot read. It rewords them into ones that they can."""
